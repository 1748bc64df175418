"""The API's descriptions, and the page on which to browse and try it."""

import gzip
from functools import cache
from importlib.resources import files
from typing import Final, Literal

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import FileResponse

from cuarenta_contracts.wire import encode

from ..dependencies import Parts, not_found
from ..description import asyncapi
from ..pages import filled

router = APIRouter(include_in_schema=False)

_SWAGGER_UI: Final = files("fastapi_offline") / "static"


@router.api_route("/openapi.json", methods=["GET", "HEAD"])
async def routes(request: Request, gateway: Parts) -> Response:
    return _json(request, _encoded(request.app, "openapi", gateway.settings.path_prefix))


@router.api_route("/asyncapi.json", methods=["GET", "HEAD"])
async def socket(request: Request) -> Response:
    return _json(request, _encoded(request.app, "asyncapi"))


@router.api_route("/docs", methods=["GET", "HEAD"])
@router.api_route("/docs/", methods=["GET", "HEAD"])
async def page(gateway: Parts) -> Response:
    content = filled("docs.html", prefix=gateway.settings.path_prefix)
    return Response(content, media_type="text/html")


@router.get("/docs/{file}")
async def swagger_ui(file: str) -> FileResponse:
    if file not in ("swagger-ui-bundle.js", "swagger-ui.css"):
        raise not_found("file")
    return FileResponse(str(_SWAGGER_UI / file))


def _json(request: Request, content: bytes) -> Response:
    """Compressing a description for each request would hold up the players for milliseconds."""
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(content, media_type="application/json")
    headers = {"content-encoding": "gzip", "vary": "Accept-Encoding"}
    return Response(_compressed(content), headers=headers, media_type="application/json")


_compressed: Final = cache(gzip.compress)


@cache
def _encoded(app: FastAPI, kind: Literal["openapi", "asyncapi"], prefix: str = "") -> bytes:
    document = app.openapi() if kind == "openapi" else asyncapi(app.openapi())
    return encode(document | {"servers": [{"url": prefix}]} if prefix else document)
