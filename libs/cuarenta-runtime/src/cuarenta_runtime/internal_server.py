"""The port that isn't public: probes, metrics, the feed, and other services' queries and links."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.queries import FEED
from cuarenta_contracts.wire import MalformedError, decode, encode
from cuarenta_rules import Refusal

from .host import Host
from .http_peers import CAUSE_HEADER, REFUSED
from .links.websocket import PATH, serve_link
from .queries import QueryHandler
from .settings import PREFIX, Settings, SettingsError
from .tokens import bears_any, tokens_for


@asynccontextmanager
async def internal_server(host: Host, settings: Settings) -> AsyncIterator[None]:
    application = _application(host, settings)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, settings.internal_host, settings.internal_port).start()
        except OSError as error:
            raise SettingsError(f"{PREFIX}INTERNAL_PORT: {error.strerror}") from None
        yield
    finally:
        await runner.cleanup()


def _application(host: Host, settings: Settings) -> web.Application:
    handlers = {handler.query.name: handler for handler in host.query_handlers}
    peer_tokens, feed_tokens = tokens_for("queries", settings), tokens_for("feed", settings)
    links: set[asyncio.Task[Any]] = set()

    async def livez(_: web.Request) -> web.Response:
        return web.json_response({"alive": host.alive}, status=200 if host.alive else 503)

    async def readyz(_: web.Request) -> web.Response:
        # Deaf to outages: a replica that can't reach Kafka still serves its pages and reads.
        return web.json_response({"ready": host.ready}, status=200 if host.ready else 503)

    async def healthz(_: web.Request) -> web.Response:
        health = host.health
        return web.json_response(body=encode(health), status=200 if health.well else 503)

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def answer(name: str, question: bytes) -> web.Response:
        if (handler := handlers.get(name)) is None:
            return _response(host, 404, b"no such query")
        return await _answer(host, handler, question)

    def check_peer(request: web.Request) -> None:
        if not _bears(request, peer_tokens):
            raise web.HTTPUnauthorized(text=f"the caller's {PREFIX}SECRET is another")

    async def query(request: web.Request) -> web.Response:
        check_peer(request)
        return await answer(request.match_info["name"], await request.read())

    async def link(request: web.Request) -> web.StreamResponse:
        check_peer(request)
        if not (host.serving and host.accept_link):
            raise web.HTTPServiceUnavailable(text="it is starting, or is not match")
        serving = asyncio.current_task()
        assert serving
        links.add(serving)
        serving.add_done_callback(links.discard)
        return await serve_link(request, host.accept_link)

    async def end_links(_: web.Application) -> None:
        for serving in links:
            serving.cancel()

    async def feed(request: web.Request) -> web.Response:
        if not _bears(request, feed_tokens):
            return web.Response(
                status=401, text="send the token that `cuarenta feed --token` prints"
            )
        question: dict[str, object] = {"after": request.query.get("after", "")}
        question["types"] = request.query.getall("type", [])
        if limit := request.query.get("limit", "").strip():
            question["limit"] = int(limit) if limit.isdecimal() and len(limit) < 10 else limit
        return await answer(FEED.name, encode(question))

    application = web.Application()
    application.add_routes(
        [
            web.get("/livez", livez),
            web.get("/readyz", readyz),
            web.get("/healthz", healthz),
            web.get("/metrics", metrics),
            web.post("/queries/{name}", query),
            web.get(PATH, link),
        ]
    )
    application.on_shutdown.append(end_links)
    if FEED.name in handlers:
        application.router.add_get("/feed", feed)
    return application


def _bears(request: web.Request, tokens: list[str]) -> bool:
    return bears_any(request.headers.get("Authorization", ""), tokens)


async def _answer(host: Host, handler: QueryHandler[Any, Any], body: bytes) -> web.Response:
    try:
        if not host.serving:
            raise UnavailableError("it is starting")
        answer = await handler.handle(decode(handler.query.question, body))
        return _response(host, 200, encode(answer))
    except MalformedError as error:
        return _response(host, 400, str(error).encode())
    except RefusedError as refusal:
        return _response(host, REFUSED, encode(Refusal(refusal.code, refusal.message)))
    except UnavailableError as error:
        response = _response(host, 503, str(error).encode())
        response.headers[CAUSE_HEADER] = error.cause
        return response


def _response(host: Host, status: int, body: bytes) -> web.Response:
    kind = "application/json" if status in (200, REFUSED) else "text/plain"
    response = web.Response(status=status, body=body, content_type=kind, charset="utf-8")
    if status == 503 or host.draining or not host.health.well:
        response.force_close()  # The caller's next connection may go to another replica.
    return response
