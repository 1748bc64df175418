"""The built web client's files, from memory, as they are sent on the loop that serves plays."""

import gzip
import mimetypes
import re
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Final, NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

WEB: Final = Path(__file__).parent.parent / "static"

# By a file's folder. An asset has its hash in its name. A drawing has a fixed address, and it does
# no harm to show the old one for a while. The browser must ask about any other file each time.
_KEPT: Final = {
    "assets": "public, max-age=31536000, immutable",
    "art": "public, max-age=86400, stale-while-revalidate=2592000",
}
# What a page of version 1.1 that is still open asks for when its player goes to another screen.
_UNBUNDLED: Final = re.compile(r"js/(screens/[a-z]+|strangers/search|deal/report)\.js")

# The system's own list differs from machine to machine.
for _extension, _type in {
    ".js": "text/javascript",
    ".map": "application/json",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".webmanifest": "application/manifest+json",
}.items():
    mimetypes.add_type(_type, _extension)


class _File(NamedTuple):
    content: bytes
    media_type: str
    tag: str


def built_at() -> int:
    """Part of each cache's key, so that a running gateway serves a new build."""
    return (WEB / "index.html").stat().st_mtime_ns


def file_response(request: Request, name: str) -> Response:
    """`name` is a path under /static, such as `js/connection.js`."""
    if request.method not in ("GET", "HEAD"):
        raise HTTPException(405, headers={"Allow": "GET, HEAD"})
    if _UNBUNDLED.fullmatch(name):
        name = "js/unbundled.js"
    built = built_at()
    try:
        file = _read(_served(built)[name], built)
    except (KeyError, FileNotFoundError):
        raise HTTPException(404) from None
    # The tag is weak because it stands for both encodings.
    headers = {"etag": f"W/{file.tag}", "vary": "Accept-Encoding"}
    if kept := _KEPT.get(name.partition("/")[0]):
        headers["cache-control"] = kept
    if file.tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    response = fixed_response(request, file.content, file.media_type)
    response.headers.update(headers)
    return response


def fixed_response(request: Request, content: bytes, media_type: str) -> Response:
    """For content that many ask for: compressing it each time would hold up the players."""
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(content, media_type=media_type)
    headers = {"content-encoding": "gzip", "vary": "Accept-Encoding"}
    return Response(_compressed(content), headers=headers, media_type=media_type)


_compressed: Final = lru_cache(1024)(gzip.compress)


@lru_cache(1)
def _served(_built: int) -> dict[str, Path]:
    """No name can lead out of the folder, since only these are known. Pages are templates."""
    found = (path for path in WEB.rglob("*") if path.is_file() and path.suffix != ".html")
    return {path.relative_to(WEB).as_posix(): path for path in found}


@lru_cache(1024)
def _read(path: Path, _built: int) -> _File:
    content = path.read_bytes()
    media_type = mimetypes.guess_type(path)[0] or "text/plain"
    # Made from the content, so that every replica gives the same tag.
    tag = f'"{sha256(content).hexdigest()[:32]}"'
    return _File(content, media_type, tag)
