"""`cuarenta console`: the operator's pages, on loopback and behind a token."""

import secrets
import socket
from argparse import Namespace

import uvicorn

from ...console import say
from ...ports import LOOPBACK, require_free, url_of
from ..target import log_changes, targeted
from .app import create_app


def run(args: Namespace) -> int:
    log_changes()
    with targeted(args) as target:
        require_free(LOOPBACK, args.port)
        token = secrets.token_urlsafe(24)
        # An access log would hold the token, and the usernames that were searched for.
        config = uvicorn.Config(
            create_app(target, token),
            log_config=None,
            access_log=False,
            proxy_headers=False,
            ws="none",
            timeout_graceful_shutdown=2,
        )
        with socket.create_server((LOOPBACK, args.port)) as listener:
            say("The console is at this link until Ctrl-C. Whoever has it can moderate:")
            print(f"{url_of(LOOPBACK, args.port)}/{token}/", flush=True)
            uvicorn.Server(config).run([listener])
    return 0
