"""Bounds on every request, checked before any route sees it."""

import asyncio
import json
from typing import Final

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cuarenta_contracts.base import RefusedError, UnavailableError

from .fairness import make_room
from .problems import invalid, problem_response

MAX_BODY_BYTES: Final = 256 * 1024
MAX_DEPTH: Final = 32
_BODY_SECONDS: Final = 10
_ANSWER_SECONDS: Final = 9  # A 503 is promised within 10 s, and a busy loop sends it late.


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_answered = False

        async def send_answer(message: Message) -> None:
            nonlocal has_answered
            has_answered = True
            await send(message)

        try:
            body = await _read_body(scope, receive)
            if body is not None:
                _check_depth(body)
                await self._answer_in_time(scope, body, receive, send_answer)
        except asyncio.CancelledError:
            # A stopping server cancels what still waits, and would answer it with a bare 500.
            if has_answered:
                raise
            stopping = UnavailableError("this replica is stopping", "stopping")
            await problem_response(stopping, scope)(scope, receive, send)
        except (RefusedError, UnavailableError) as error:
            await problem_response(error, scope)(scope, receive, send)

    async def _answer_in_time(
        self, scope: Scope, body: bytes, receive: Receive, send: Send
    ) -> None:
        if body:
            # Every body is JSON, whatever `curl -d` calls it. No cookie makes that unsafe.
            MutableHeaders(scope=scope)["content-type"] = "application/json"
        unread = [{"type": "http.request", "body": body}]
        limit = scope["cuarenta.limit"] = asyncio.timeout(_ANSWER_SECONDS)

        async def receive_body() -> Message:
            return unread.pop() if unread else await receive()

        async def send_answer(message: Message) -> None:
            limit.reschedule(None)
            await send(message)

        try:
            async with limit:
                await self._app(scope, receive_body, send_answer)
        except TimeoutError:
            raise UnavailableError("no answer in time", "timeout") from None


def hold_open(scope: Scope) -> float:
    """Lift the time limit of a request that has its answer and waits for a better one.

    Returns when it arrived, by the event loop's clock.
    """
    limit: asyncio.Timeout = scope["cuarenta.limit"]
    ends_at = limit.when()
    assert ends_at is not None
    limit.reschedule(None)
    make_room(scope)
    return ends_at - _ANSWER_SECONDS


async def _read_body(scope: Scope, receive: Receive) -> bytes | None:
    """`None` if the client has gone."""
    too_large = RefusedError("too_large", f"A body may have {MAX_BODY_BYTES} bytes at most.")
    declared = Headers(scope=scope).get("content-length", "")
    if declared.isdigit() and int(declared) > MAX_BODY_BYTES:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > MAX_BODY_BYTES:
                    raise too_large
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        raise RefusedError("too_slow", f"Send the body within {_BODY_SECONDS} s.") from None
    return None


def _check_depth(body: bytes) -> None:
    if body.count(b"[") + body.count(b"{") <= MAX_DEPTH:
        return
    too_deep = invalid("body", f"nested more than {MAX_DEPTH} deep")
    try:
        level = [json.loads(body)]
    except RecursionError:
        raise too_deep from None
    except ValueError:
        return  # The route says what is wrong with it.
    for _ in range(MAX_DEPTH):
        lists = (each.values() if isinstance(each, dict) else each for each in _nested(level))
        level = [item for items in lists for item in items]
    if _nested(level):
        raise too_deep


def _nested(values: list[object]) -> list[list[object] | dict[str, object]]:
    return [value for value in values if isinstance(value, list | dict)]
