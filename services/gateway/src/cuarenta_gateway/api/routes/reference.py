"""The API's descriptions, and the page on which to browse and try it."""

from functools import cache, partial
from importlib.resources import files
from typing import Final, Literal, TypeAlias

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import FileResponse

from cuarenta_contracts.wire import encode

from ..dependencies import Parts, not_found
from ..description import asyncapi
from ..files import fixed_response
from ..pages import filled

router = APIRouter(include_in_schema=False)

_Kind: TypeAlias = Literal["openapi", "asyncapi"]
_SWAGGER_UI: Final = files("fastapi_offline") / "static"


@router.api_route("/openapi.json", methods=["GET", "HEAD"])
async def routes(request: Request, gateway: Parts) -> Response:
    return await _described(request, gateway, "openapi", gateway.settings.path_prefix)


@router.api_route("/asyncapi.json", methods=["GET", "HEAD"])
async def socket(request: Request, gateway: Parts) -> Response:
    return await _described(request, gateway, "asyncapi")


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


async def _described(request: Request, gateway: Parts, kind: _Kind, prefix: str = "") -> Response:
    """The first description takes over half a second to build, which no play should wait for."""
    content = await gateway.describer.run(partial(_encoded, request.app, kind, prefix))
    return fixed_response(request, content, "application/json")


@cache
def _encoded(app: FastAPI, kind: _Kind, prefix: str) -> bytes:
    document = app.openapi() if kind == "openapi" else asyncapi(app.openapi())
    return encode(document | {"servers": [{"url": prefix}]} if prefix else document)
