"""The console's pages put together, behind the guard."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from cachetools import LRUCache
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles

from cuarenta_contracts.base import RefusedError

from ...console import CommandError
from ...failures import explained
from ..target import Target
from . import accounts, log, notice, now
from .guard import HEADERS, objection_to
from .pages import problem


def create_app(target: Target, token: str) -> FastAPI:
    app = FastAPI(openapi_url=None)
    root = f"/{token}"
    app.state.target, app.state.root, app.state.reveals = target, root, LRUCache(100)
    for page in (now, accounts, notice, log):
        app.include_router(page.router, prefix=root)
    app.mount(f"{root}/static", StaticFiles(directory=Path(__file__).with_name("static")))

    @app.middleware("http")
    async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        response: Response
        if objection := objection_to(request, token):
            response = PlainTextResponse(objection, 403)  # A page's links would give the token.
        else:
            try:
                with explained():
                    response = await answer(request)
            except CommandError as error:
                response = problem(request, 503, str(error))
        response.headers.update(HEADERS)
        return response

    @app.exception_handler(RefusedError)
    async def refused(request: Request, refusal: RefusedError) -> Response:
        return problem(request, 404 if refusal.code == "not_found" else 422, refusal.message)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return problem(request, 422, f"{first['loc'][-1]}: {first['msg']}.")

    @app.exception_handler(404)
    async def missing(request: Request, _: Exception) -> Response:
        return problem(request, 404, "there is no such page.")

    return app
