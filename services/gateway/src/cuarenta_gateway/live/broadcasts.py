"""Spectators. However many watch a match on this replica, it is read from match once for all."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, Protocol

from msgspec import Raw, Struct
from prometheus_client import Gauge

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.frames import PublicFrame
from cuarenta_contracts.wire import decode, encode
from cuarenta_runtime.database import chunks
from cuarenta_runtime.interest import Interest
from cuarenta_runtime.queries import Peers

from ..settings import GatewaySettings
from .follower import beyond_the_end
from .priority import PlayPriority

_SHOWN_AT_ONCE: Final = 20
# The pause between two showings. A large crowd gets several plays in one frame, and costs less.
_PAUSE_SECONDS: Final = 0.05
_PAUSE_FOR_EACH_SPECTATOR: Final = 0.0005
_LONGEST_PAUSE: Final = 1.0

SPECTATORS = Gauge("cuarenta_spectators", "Sockets that watch a match")


class Spectator(Protocol):
    def show(self, frame: bytes, is_last: bool) -> None: ...

    def dismiss(self, cause: RefusedError | UnavailableError) -> None: ...


class _Status(Struct):
    status: str


class _Broadcast:
    """`spectators` has the last `seq` that each has seen, and `new` those shown no view yet."""

    def __init__(self, match_id: str, peers: Peers, priority: PlayPriority) -> None:
        self.spectators: dict[Spectator, int] = {}
        self.new: set[Spectator] = set()
        self.events: list[Raw] = []
        self.has_news = asyncio.Event()
        self._match_id, self._peers, self._priority = match_id, peers, priority
        self.running = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while True:
            await self.has_news.wait()
            await self._priority.give_way()
            self.has_news.clear()
            audience = [*self.spectators]  # Whoever comes later may know more than this read.
            try:
                question = q.PublicQuestion(match_id=self._match_id, after=len(self.events))
                update = await self._peers.ask(q.PUBLIC, question)
            except (RefusedError, UnavailableError) as error:
                # Those who are watching sit an outage out: the next recheck finds it behind.
                for each in audience if isinstance(error, RefusedError) else [*self.new]:
                    each.dismiss(error)
            else:
                self.events += update.events
                await self._show(audience, update.view)
            crowded = _PAUSE_FOR_EACH_SPECTATOR * len(audience)
            await asyncio.sleep(min(_PAUSE_SECONDS + crowded, _LONGEST_PAUSE))

    async def _show(self, audience: list[Spectator], view: Raw) -> None:
        head, frames = len(self.events), dict[int, bytes]()
        is_last = decode(_Status, view).status in ("finished", "abandoned")
        for some in chunks(audience, _SHOWN_AT_ONCE):
            for spectator in filter(self.spectators.__contains__, some):
                if (seen := self.spectators[spectator]) > head:
                    spectator.dismiss(beyond_the_end())
                elif seen < head or spectator in self.new:
                    if seen not in frames:
                        frames[seen] = encode(PublicFrame(self.events[seen:], view))
                    self.spectators[spectator] = head
                    self.new.discard(spectator)
                    spectator.show(frames[seen], is_last)
            await asyncio.sleep(0)
            await self._priority.give_way()


class Broadcasts:
    def __init__(
        self, peers: Peers, interest: Interest, priority: PlayPriority, settings: GatewaySettings
    ) -> None:
        self._peers, self._interest = peers, interest
        self._priority, self._settings = priority, settings
        self._by_match: dict[str, _Broadcast] = {}
        self._by_address: Counter[str] = Counter()
        self._count = 0

    @contextmanager
    def watching(
        self, match_id: str, spectator: Spectator, after: int, address: str
    ) -> Iterator[None]:
        with self._counted(address):
            if (broadcast := self._by_match.get(match_id)) is None:
                broadcast = _Broadcast(match_id, self._peers, self._priority)
                self._by_match[match_id] = broadcast
            broadcast.spectators[spectator] = after
            broadcast.new.add(spectator)
            broadcast.has_news.set()
            self._interest.follow(match_id)
            try:
                yield
            finally:
                self._interest.unfollow(match_id)
                del broadcast.spectators[spectator]
                broadcast.new.discard(spectator)
                if not broadcast.spectators:
                    self._by_match.pop(match_id).running.cancel()

    def note_change(self, match_id: str) -> None:
        """The seats' updates hold their hands, so nothing of one is used but that it came."""
        if broadcast := self._by_match.get(match_id):
            broadcast.has_news.set()

    async def recheck(self) -> None:
        """For an update that was lost."""
        for some in chunks([*self._by_match.items()]):
            question = q.HeadsQuestion(match_ids=[match_id for match_id, _ in some])
            heads = (await self._peers.ask(q.HEADS, question)).seqs
            for match_id, broadcast in some:
                if heads.get(match_id) != len(broadcast.events):
                    broadcast.has_news.set()

    def dismiss_all(self) -> None:
        for broadcast in self._by_match.values():
            for spectator in broadcast.spectators:
                spectator.dismiss(UnavailableError("this replica is stopping"))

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
