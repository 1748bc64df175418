"""Spectators. However many watch a match on this replica, it is followed once for all."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, Protocol

from msgspec import Raw, Struct
from prometheus_client import Gauge

from cuarenta_contracts import link
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.frames import PublicFrame
from cuarenta_contracts.wire import decoder_of, encode
from cuarenta_runtime.database import chunks

from ..settings import GatewaySettings
from .dispatch import Dispatcher, error_in
from .follower import beyond_the_end
from .owners import Owners, Request
from .priority import PlayPriority

_SHOWN_AT_ONCE: Final = 20

SPECTATORS = Gauge("cuarenta_spectators", "Sockets that watch a match")


class Spectator(Protocol):
    def show(self, frame: bytes, is_last: bool) -> None: ...

    def dismiss(self, cause: RefusedError | UnavailableError) -> None: ...


class _Standing(Struct):
    seq: int
    status: str


_read_standing: Final = decoder_of(_Standing)


class _Broadcast:
    """`spectators` has the last `seq` that each has seen, and `new` those shown no view yet."""

    def __init__(
        self, match_id: str, dispatcher: Dispatcher, owners: Owners, priority: PlayPriority
    ) -> None:
        self.spectators: dict[Spectator, int] = {}
        self.new: set[Spectator] = set()
        self.has_news = asyncio.Event()
        self._match_id, self._dispatcher, self._owners = match_id, dispatcher, owners
        self._priority = priority
        self._events: list[Raw] = []
        self._view = Raw()

    async def run(self) -> None:
        following = Request(self._match_id, self._follow, self._hear, follows=True)
        try:
            while await self.has_news.wait():
                await self._priority.give_way()
                self.has_news.clear()
                # Those who come during the read wait for the next, as they may be ahead of it.
                audience = [*self.spectators]
                if self.new:
                    was_read = bool(self._events)
                    audience = await self._read_for_newcomers(audience)
                    if self._events and not was_read:
                        self._owners.open(following)
                if self._events:
                    await self._show(audience)
        finally:
            self._owners.close(following)

    async def _read_for_newcomers(self, audience: list[Spectator]) -> list[Spectator]:
        """Read the match afresh, since a newcomer may have seen more through another gateway.

        If that fails, the newcomers are dismissed. Returns the rest of the audience.
        """
        try:
            self._take(await self._dispatcher.read(self._match_id, None, len(self._events)))
        except (RefusedError, UnavailableError) as error:
            for newcomer in self.new:
                newcomer.dismiss(error)
            return [each for each in audience if each not in self.new]
        return audience

    def _follow(self, number: int) -> link.Follow:
        return link.Follow(number, self._match_id, None, len(self._events))

    def _hear(self, answer: link.Answer) -> None:
        if isinstance(answer, link.Update):
            self._take(answer)
            self.has_news.set()
        elif isinstance(answer, link.Refused | link.Unavailable):
            for spectator in self.spectators:
                spectator.dismiss(error_in(answer))

    def _take(self, update: link.Update) -> None:
        """A read and an update may overlap. Each part is copied out of the link's whole message."""
        if (unseen := _read_standing(update.view).seq - len(self._events)) >= 0:
            self._events += [each.copy() for each in update.events[len(update.events) - unseen :]]
            self._view = update.view.copy()

    async def _show(self, audience: list[Spectator]) -> None:
        """A few at a time, between plays. Whatever happens meanwhile is the next frame."""
        head, view, frames = len(self._events), self._view, dict[int, bytes]()
        is_last = _read_standing(view).status in ("finished", "abandoned")
        for some in chunks(audience, _SHOWN_AT_ONCE):
            for spectator in filter(self.spectators.__contains__, some):
                if (seen := self.spectators[spectator]) > head:
                    spectator.dismiss(beyond_the_end())
                elif seen < head or spectator in self.new:
                    if seen not in frames:
                        frames[seen] = encode(PublicFrame(self._events[seen:head], view))
                    self.spectators[spectator] = head
                    self.new.discard(spectator)
                    spectator.show(frames[seen], is_last)
            await asyncio.sleep(0)
            await self._priority.give_way()


class Broadcasts:
    def __init__(
        self,
        dispatcher: Dispatcher,
        owners: Owners,
        priority: PlayPriority,
        settings: GatewaySettings,
    ) -> None:
        self._dispatcher, self._owners = dispatcher, owners
        self._priority, self._settings = priority, settings
        self._by_match: dict[str, _Broadcast] = {}
        self._running: dict[str, asyncio.Task[None]] = {}
        self._by_address: Counter[str] = Counter()
        self._count = 0

    @contextmanager
    def watching(
        self, match_id: str, spectator: Spectator, after: int, address: str
    ) -> Iterator[None]:
        with self._counted(address):
            if (broadcast := self._by_match.get(match_id)) is None:
                broadcast = _Broadcast(match_id, self._dispatcher, self._owners, self._priority)
                self._by_match[match_id] = broadcast
                self._running[match_id] = asyncio.create_task(broadcast.run())
            broadcast.spectators[spectator] = after
            broadcast.new.add(spectator)
            broadcast.has_news.set()
            try:
                yield
            finally:
                del broadcast.spectators[spectator]
                broadcast.new.discard(spectator)
                if not broadcast.spectators:
                    del self._by_match[match_id]
                    self._running.pop(match_id).cancel()

    def dismiss_all(self) -> None:
        for broadcast in self._by_match.values():
            for spectator in broadcast.spectators:
                spectator.dismiss(UnavailableError("this replica is stopping", "stopping"))

    @contextmanager
    def _counted(self, address: str) -> Iterator[None]:
        most = self._settings.max_spectators
        own_share = (most + 1) // 2 if self._settings.rate_limits == "on" else most
        if self._count >= most or self._by_address[address] >= own_share:
            raise RefusedError("too_many_spectators", "There is no room to watch: try again later.")
        self._count += 1
        self._by_address[address] += 1
        try:
            with SPECTATORS.track_inprogress():
                yield
        finally:
            self._count -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]
