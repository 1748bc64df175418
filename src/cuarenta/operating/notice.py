"""`cuarenta notice`."""

import json
from argparse import Namespace

from msgspec.structs import asdict

from ..console import CommandError
from .operations.notice import clear_notice, current_notice, set_notice
from .target import perform


def run(args: Namespace) -> int:
    if args.text is not None:
        perform(lambda target: set_notice(target, args.text, not args.no_new_matches), args)
    elif args.no_new_matches:
        raise CommandError("--no-new-matches needs a TEXT, which tells players why.")
    elif args.clear:
        perform(clear_notice, args)
    else:
        print(json.dumps(asdict(perform(current_notice, args)), ensure_ascii=False))
    return 0
