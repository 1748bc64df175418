"""Who follows each match, and how far each has been told.

A follower gets every event once and in order. It usually gets them as they are stored. One that is
behind, because it has just come or because another replica has appended, gets them from the log.
"""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from cachetools import TTLCache

from cuarenta_contracts.announcements import SeatUpdate
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.link import Answer, Follow, Presence, Refused, RivalUnavailable, Update
from cuarenta_rules import Refusal
from cuarenta_runtime.database import chunks
from cuarenta_runtime.service import Clock

from ..domain.match import Commit, Match
from ..log.cache import CachedStore
from ..projections.directory import Directory
from ..views import public_update
from .reads import Reads

_CAUGHT_UP_AT_ONCE: Final = 20
_SEATS_REMEMBERED: Final = 50_000


@dataclass(slots=True, eq=False)
class Follower:
    """`seq` is the last that it has been sent, and `present` the seats that it was last told of."""

    request: Follow
    send: Callable[[Answer], None]
    seq: int
    present: frozenset[int] | None = None


class Followers:
    def __init__(
        self,
        reads: Reads,
        cache: CachedStore,
        directory: Directory,
        away_seconds: float,
        clock: Clock,
    ) -> None:
        self._reads, self._cache, self._directory = reads, cache, directory
        self._by_match: dict[str, list[Follower]] = {}
        self._just_gone: TTLCache[tuple[str, int], bool] = TTLCache(
            _SEATS_REMEMBERED, away_seconds, clock
        )
        self._to_check: dict[str, None] = {}
        self._has_work = asyncio.Event()

    def add(self, request: Follow, send: Callable[[Answer], None]) -> Follower:
        follower, match_id = Follower(request, send, request.after), request.match_id
        self._by_match.setdefault(match_id, []).append(follower)
        if self._cache.seq_of(match_id) != follower.seq:
            self._check_soon([match_id])
        if request.seat is not None:
            self._tell_presence(match_id)
        return follower

    def remove(self, follower: Follower) -> None:
        match_id = follower.request.match_id
        self._by_match[match_id].remove(follower)
        if follower.request.seat is not None:
            self._just_gone[match_id, follower.request.seat] = True
            self._tell_presence(match_id)
        if not self._by_match[match_id]:
            del self._by_match[match_id]

    def was_lately_connected(self, match_id: str, seat: int) -> bool:
        """Whether the seat has a socket, or had one within the last `away_seconds`."""
        seats = [each.request.seat for each in self._by_match.get(match_id, ())]
        return seat in seats or (match_id, seat) in self._just_gone

    def publish(
        self,
        match: Match,
        commits: Sequence[Commit],
        by_player: Mapping[str, SeatUpdate],
        deadline: float | None,
    ) -> None:
        """`commits` have just been stored, and there may be none. `match` is the state after."""
        before = commits[0].seq - 1 if commits else match.seq
        for follower in self._by_match.get(match.id, ()):
            if follower.seq >= match.seq:
                continue
            player = follower.request.player
            update = by_player.get(player) if player else public_update(match, commits, deadline, 0)
            if update and follower.seq == before:
                follower.send(Update(follower.request.number, update.events, update.view))
                follower.seq = match.seq
            else:
                self._check_soon([match.id])

    def tell_rival_is_unavailable(self, match_id: str) -> None:
        for follower in self._by_match.get(match_id, ()):
            follower.send(RivalUnavailable(follower.request.number))

    async def check_all(self) -> None:
        """A former owner may append after its followers have moved here, and can't tell them."""
        self._check_soon(self._by_match)

    async def run(self) -> None:
        """Compare followers with the log as asked, and send what they lack."""
        while True:
            while not self._to_check:
                self._has_work.clear()
                await self._has_work.wait()
            match_ids, self._to_check = [*self._to_check], {}
            try:
                heads = await self._directory.heads(match_ids)
            except UnavailableError:
                self._check_soon(match_ids)
                raise
            # A match that is missing there has ended, so its followers may lack its last events.
            behind = [
                follower
                for match_id in match_ids
                for follower in self._by_match.get(match_id, ())
                if match_id not in heads or follower.seq < heads[match_id]
            ]
            for some in chunks(behind, _CAUGHT_UP_AT_ONCE):
                await asyncio.gather(*map(self._catch_up, some))

    async def _catch_up(self, follower: Follower) -> None:
        request, after = follower.request, follower.seq
        try:
            head, update = await self._reads.since(request.match_id, request.player, after)
        except RefusedError as refusal:
            follower.send(Refused(request.number, Refusal(refusal.code, refusal.message)))
        except UnavailableError:
            pass  # `check_all` finds it still behind.
        else:
            if follower.seq != after:  # It was sent an update during the read.
                self._check_soon([request.match_id])
            elif head > after:
                follower.send(Update(request.number, update.events, update.view))
                follower.seq = head

    def _check_soon(self, match_ids: Iterable[str]) -> None:
        self._to_check |= dict.fromkeys(match_ids)
        self._has_work.set()

    def _tell_presence(self, match_id: str) -> None:
        followers = self._by_match[match_id]
        seats = frozenset(each.request.seat for each in followers if each.request.seat is not None)
        for follower in followers:
            if follower.request.wants_presence and follower.present != seats:
                follower.present = seats
                follower.send(Presence(follower.request.number, seats))
