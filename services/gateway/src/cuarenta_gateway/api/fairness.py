"""Each address's requests start a few at a time, so that a flood queues behind itself alone.

Nothing is refused here, and a server with nothing else to do answers a flood at full speed.
"""

import asyncio
from collections.abc import Callable
from typing import Final, TypeAlias

from starlette.types import ASGIApp, Receive, Scope, Send

from ..live.priority import PlayPriority
from ..rates import address_of

AT_ONCE: Final = 2
FLOOD: Final = 10
_IN_SCOPE: Final = "cuarenta.make_room"
# After this long a request is probably waiting for another service, so the next may start.
_LEASE_SECONDS: Final = 0.05
_MOVE_LEASE_SECONDS: Final = 0.004
_MOVES: Final = ("/plays", "/cut", "/abandon")

_Key: TypeAlias = tuple[str, bool]


class _Queue:
    """`recent` counts the requests that are waiting, or that started less than a lease ago."""

    def __init__(self) -> None:
        self.places = asyncio.Semaphore(AT_ONCE)
        self.recent = 0


class FairQueues:
    """An address's moves have a queue of their own, so that no play waits behind its reads."""

    def __init__(self, app: ASGIApp, priority: PlayPriority) -> None:
        self._app, self._priority = app, priority
        self._queues: dict[_Key, _Queue] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_move = scope["method"] == "POST" and scope["path"].endswith(_MOVES)
        key = address_of(scope), is_move
        queue = self._queues.setdefault(key, _Queue())
        queue.recent += 1
        try:
            await self._take_place(queue, is_move)
        except asyncio.CancelledError:
            self._forget(key)
            raise
        release = scope[_IN_SCOPE] = _once(queue.places.release)

        def end_lease() -> None:
            release()
            self._forget(key)

        lease = _MOVE_LEASE_SECONDS if is_move else _LEASE_SECONDS
        asyncio.get_running_loop().call_later(lease, end_lease)
        try:
            await self._app(scope, receive, send)
        finally:
            release()

    async def _take_place(self, queue: _Queue, is_move: bool) -> None:
        await queue.places.acquire()
        try:
            # Requests that never wait would otherwise all run in one turn of the loop.
            await asyncio.sleep(0)
            if queue.recent > FLOOD and not is_move:
                await self._priority.give_way()
        except asyncio.CancelledError:
            queue.places.release()
            raise

    def _forget(self, key: _Key) -> None:
        self._queues[key].recent -= 1
        if not self._queues[key].recent:
            del self._queues[key]


def make_room(scope: Scope) -> None:
    """For a request that only waits from here on."""
    if _IN_SCOPE in scope:
        scope[_IN_SCOPE]()


def _once(action: Callable[[], None]) -> Callable[[], None]:
    left = [action]
    return lambda: left.pop()() if left else None
