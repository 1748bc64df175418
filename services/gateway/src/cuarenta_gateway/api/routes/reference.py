"""The API's descriptions, and the page on which to browse and try it."""

from functools import cache
from importlib.resources import files
from typing import Final, Literal

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import FileResponse

from cuarenta_contracts.wire import encode

from ..dependencies import Parts, not_found
from ..description import asyncapi
from ..files import fixed_response
from ..pages import filled

router = APIRouter(include_in_schema=False)

_SWAGGER_UI: Final = files("fastapi_offline") / "static"


@router.api_route("/openapi.json", methods=["GET", "HEAD"])
async def routes(request: Request, gateway: Parts) -> Response:
    content = _encoded(request.app, "openapi", gateway.settings.path_prefix)
    return fixed_response(request, content, "application/json")


@router.api_route("/asyncapi.json", methods=["GET", "HEAD"])
async def socket(request: Request) -> Response:
    return fixed_response(request, _encoded(request.app, "asyncapi"), "application/json")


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


@cache
def _encoded(app: FastAPI, kind: Literal["openapi", "asyncapi"], prefix: str = "") -> bytes:
    document = app.openapi() if kind == "openapi" else asyncapi(app.openapi())
    return encode(document | {"servers": [{"url": prefix}]} if prefix else document)
