"""Tournaments in the event store: load, decide, and append unless somebody else has appended."""

import asyncio
import secrets
from collections.abc import Callable
from typing import Final, TypeAlias
from weakref import WeakValueDictionary

from cachetools import LRUCache

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_eventsourcing.store import Append, ConflictError, EventStore
from cuarenta_rules import Refusal
from cuarenta_runtime.database import Database
from cuarenta_runtime.service import Clock

from .domain.decisions import NOT_FOUND, Decision
from .domain.state import State
from .rows import rows_after
from .streams import Stream, extended, new_commit, replay, stream_id

_CONFLICTS_ALLOWED: Final = 20

Decide: TypeAlias = Callable[[State | None], Decision]


class TournamentStore:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._store, self._clock = EventStore(database), clock
        # A cached stream may be behind the log, so each load reads whatever came after it.
        self._streams: LRUCache[str, Stream] = LRUCache(500)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def load(self, id: str, seq: int | None = None) -> State | None:
        """With the `seq` that it is known to be at, a cached one takes no read."""
        if (cached := self._streams.get(id)) and cached.state.seq == seq:
            return cached.state
        stream = await self._stream(id)
        return stream.state if stream else None

    async def change(
        self,
        id: str,
        command_id: str,
        decide: Decide,
        name: str | None = None,
        aliases: tuple[str, ...] = (),
    ) -> State | None:
        """The state afterwards. `name` is for a new tournament. It raises `RefusedError`."""
        # This replica's own commands take turns, which leaves conflicts to those between replicas.
        async with self._turns.setdefault(id, asyncio.Lock()):
            for _ in range(_CONFLICTS_ALLOWED):
                try:
                    return await self._execute(id, command_id, decide, name, aliases)
                except ConflictError:
                    continue
        raise UnavailableError("another replica is writing this tournament", "match")

    async def amend(self, id: str, decide: Callable[[State], Decision]) -> State | None:
        """A change that no player asked for. It has no id of its own, so it must bear repeating."""
        return await self.change(
            id, secrets.token_hex(8), lambda state: decide(state) if state else NOT_FOUND
        )

    async def _execute(
        self, id: str, command_id: str, decide: Decide, name: str | None, aliases: tuple[str, ...]
    ) -> State | None:
        before = await self._stream(id)
        state = before.state if before else None
        if before and any(each in before.command_ids for each in (command_id, *aliases)):
            return state

        # On a thread, since pairing a large Swiss round takes a good part of a second.
        events = await asyncio.to_thread(decide, state)
        if isinstance(events, Refusal):
            raise RefusedError(events.code, events.message)
        if not events:
            return state

        now = round(self._clock(), 6)
        after = extended(id, before, command_id, now, events)
        append = Append(stream_id(id), _version(before), [new_commit(command_id, now, events)])
        await self._store.append([append], rows_after(before, after, name))
        return after.state

    async def _stream(self, id: str) -> Stream | None:
        cached = self._streams.get(id)
        later = await self._store.read([stream_id(id)], after=_version(cached))
        if stream := replay(id, cached, later):
            self._streams[id] = stream
        return stream


def _version(stream: Stream | None) -> int:
    return stream.state.seq if stream else 0
