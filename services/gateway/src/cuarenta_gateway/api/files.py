"""The web client's files, from memory. One page asks for some 70, on the loop that serves plays."""

import gzip
import mimetypes
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Final, NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

WEB: Final = Path(__file__).parent.parent / "static"

# The system's own list differs from machine to machine.
for _extension, _type in {
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".webmanifest": "application/manifest+json",
}.items():
    mimetypes.add_type(_type, _extension)


class _File(NamedTuple):
    content: bytes
    media_type: str
    tag: str


def file_response(request: Request, name: str) -> Response:
    """`name` is a path under the web folder, such as `js/main.js`."""
    if request.method not in ("GET", "HEAD"):
        raise HTTPException(405, headers={"Allow": "GET, HEAD"})
    try:
        path = _served()[name]
        file = _read(path, path.stat().st_mtime_ns)
    except (KeyError, FileNotFoundError):
        raise HTTPException(404) from None
    # The tag is weak because it stands for both encodings.
    headers = {"etag": f"W/{file.tag}", "vary": "Accept-Encoding"}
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


@cache
def _served() -> dict[str, Path]:
    """No name can lead out of the folder, since only these are known. Pages are templates."""
    found = (path for path in WEB.rglob("*") if path.is_file() and path.suffix != ".html")
    return {path.relative_to(WEB).as_posix(): path for path in found}


@lru_cache(1024)
def _read(path: Path, _modified: int) -> _File:
    """The time is part of the cache's key, so that an edited file is read again."""
    content = path.read_bytes()
    media_type = mimetypes.guess_type(path)[0] or "text/plain"
    # Made from the content, so that every replica gives the same tag.
    tag = f'"{sha256(content).hexdigest()[:32]}"'
    return _File(content, media_type, tag)
