"""Who may use the console.

The token begins every path, and is in no cookie: a browser sends a cookie of 127.0.0.1 to every
port there, and adds it to the requests that other pages make.
"""

import re
import secrets
from typing import Final

from fastapi import Request

HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
        " img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

# Any port will do, since a port-forward's may differ from the console's own.
_LOOPBACK_HOST: Final = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?")


def objection_to(request: Request, token: str) -> str | None:
    """Why the request is refused, if it is."""
    host = request.headers.get("Host", "").lower()
    if not _LOOPBACK_HOST.fullmatch(host):
        return "The console answers only as 127.0.0.1 or localhost."
    own = f"http://{host}"
    site = request.headers.get("Sec-Fetch-Site", "none")
    if request.headers.get("Origin", own) != own or site not in ("same-origin", "none"):
        return "Another page made this request. Paste the console's link into the address bar."
    given = request.scope["path"].removeprefix("/").partition("/")[0]
    if not secrets.compare_digest(given.encode(errors="replace"), token.encode()):
        return "Open the link that `cuarenta console` printed. Each run has a new one."
    return None
