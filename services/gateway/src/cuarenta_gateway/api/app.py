"""The ASGI application."""

from collections import Counter
from typing import Any, Final
from urllib.parse import unquote

from fastapi import Depends, FastAPI
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from ..live.congestion import FullError
from ..parts import Gateway
from . import problems, stream, watch
from .description import DescribedRoutes
from .fairness import FairQueues
from .guard import Guard
from .methods import Methods
from .pages import Pages, SafeHeaders
from .routes import (
    accounts,
    challenges,
    invites,
    lobby,
    matches,
    players,
    probes,
    puzzles,
    ratings,
    records,
    reference,
    rematches,
    seasons,
    spectators,
    tournament_sheets,
    tournaments,
)
from .shared_addresses import SharedAddresses
from .unknown_fields import refuse_unknown_fields

_ONE_PACKET: Final = 1200  # Compressing less would save no time on the way.
_FAILURE: Final[dict[str, Any]] = {
    "description": "A problem, told apart by its `code`",
    "content": {problems.MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
}


def create_routes() -> FastAPI:
    routes = DescribedRoutes(
        openapi_url=None,  # `routes/reference.py` serves it, and a page that needs no other host.
        redirect_slashes=False,
        dependencies=[Depends(refuse_unknown_fields)],
        telemetry={"tracing": False, "metrics": False, "logs": False},
        responses={"4XX": _FAILURE, 503: _FAILURE},
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys(problems.HANDLED, problems.answer_with_problem),
    )
    playing = (matches, accounts, players, records, invites, challenges, rematches, seasons)
    competing = (lobby, puzzles, ratings, tournaments, tournament_sheets)
    for module in (stream, watch, *playing, spectators, *competing, probes, reference):
        routes.include_router(module.router)
    return routes


def create_app(gateway: Gateway) -> ASGIApp:
    routes = create_routes()
    routes.state.gateway = gateway
    routes.state.open_sockets = Counter[str]()  # By player.
    routes.router.default = pages = Pages(gateway.settings)
    # First, or each of a page's files would be tried against every route of the API.
    routes.router.routes.insert(
        0, Route("/static/{file:path}", pages, methods=["GET"], include_in_schema=False)
    )
    answering: ASGIApp = GZipMiddleware(Methods(routes), _ONE_PACKET, compresslevel=5)
    if gateway.settings.rate_limits == "on":
        answering = SharedAddresses(FairQueues(answering, gateway.priority))
    guarded = Guard(answering)

    async def unless_full(scope: Scope, receive: Receive, send: Send) -> None:
        """Those who wait for a table must not take the time of those who have one."""
        if scope["path"] == "/v1/matches" and scope["method"] == "POST" and gateway.congestion.full:
            await problems.problem_response(FullError(), scope)(scope, receive, send)
        else:
            await guarded(scope, receive, send)

    http: ASGIApp = SafeHeaders(unless_full)
    if origins := gateway.settings.cors_origins:
        http = CORSMiddleware(
            http,
            allow_origins=origins,
            allow_methods=["*"],
            allow_headers=["Authorization", "Idempotency-Key"],
            expose_headers=["Retry-After", "Date"],
        )
    prefix = gateway.settings.path_prefix

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        if b"%2f" in scope.get("raw_path", b"").lower():
            scope["path"] = _with_slashes_escaped(scope["raw_path"])
        # Some proxies take the prefix off, and others pass it on.
        if prefix and f"{scope['path']}/".startswith(f"{prefix}/"):
            scope["path"] = scope["path"].removeprefix(prefix) or "/"
        await (routes if scope["type"] == "websocket" else http)(scope, receive, send)

    return app


def _with_slashes_escaped(raw_path: bytes) -> str:
    """The server decodes `%2F` too, which would send the name `Ana/ratings` to another route."""
    return "/".join(unquote(part).replace("/", "%2F") for part in raw_path.split(b"/"))
