"""The tournaments' event store: load, decide, and append unless somebody else has appended."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

from cachetools import LRUCache
from msgspec import MsgspecError, json
from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_rules import Refusal
from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared
from cuarenta_runtime.service import Clock

from . import tables
from .domain.decisions import NOT_FOUND, Decision
from .domain.events import Event
from .domain.state import State, fold

_CONFLICTS_ALLOWED: Final = 20
_read_event: Final = json.Decoder(Event).decode

Decide: TypeAlias = Callable[[State | None], Decision]


class _Stream(NamedTuple):
    state: State | None = None
    command_ids: frozenset[str] = frozenset()


class TournamentStore:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        row = tables.events.c
        later = select(row.command_id, row.event).where(
            row.tournament == bindparam("id"), row.seq > bindparam("after")
        )
        self._later = Prepared(database, later.order_by(row.seq))
        # A cached stream may be behind the log, so each load reads whatever came after it.
        self._streams: LRUCache[str, _Stream] = LRUCache(500)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def load(self, id: str, seq: int | None = None) -> State | None:
        """With the `seq` that it is known to be at, a cached one takes no read."""
        if (cached := self._streams.get(id)) and cached.state and cached.state.seq == seq:
            return cached.state
        return (await self._stream(id)).state

    async def change(
        self, id: str, command_id: str, decide: Decide, name: str = ""
    ) -> State | None:
        """The state afterwards. `name` is for a new tournament. It raises `RefusedError`."""
        # This replica's own commands take turns, which leaves conflicts to those between replicas.
        async with self._turns.setdefault(id, asyncio.Lock()):
            for _ in range(_CONFLICTS_ALLOWED):
                before, answered = await self._stream(id)
                if command_id in answered:
                    return before
                # On a thread, since pairing a large Swiss round takes a good part of a second.
                events = await asyncio.to_thread(decide, before)
                if isinstance(events, Refusal):
                    raise RefusedError(events.code, events.message)
                if not events or (after := fold(id, before, events)) is None:
                    return before
                try:
                    await self._append(command_id, events, before, after, name)
                except IntegrityError:
                    continue
                return after
        raise UnavailableError("another replica is writing this tournament")

    async def amend(self, id: str, decide: Callable[[State], Decision]) -> State | None:
        """A change that no player asked for. It has no id of its own, so it must bear repeating."""
        return await self.change(
            id, secrets.token_hex(8), lambda state: decide(state) if state else NOT_FOUND
        )

    async def _stream(self, id: str) -> _Stream:
        state, command_ids = self._streams.get(id, _Stream())
        if rows := await self._later.rows(id=id, after=state.seq if state else 0):
            try:
                state = fold(id, state, [_read_event(event) for _, event in rows])
            except (MsgspecError, LookupError, ValueError) as error:
                raise UnavailableError(f"tournament {id} can't be loaded: {error}") from None
            command_ids |= {command_id for command_id, _ in rows}
            self._streams[id] = _Stream(state, command_ids)
        return _Stream(state, command_ids)

    async def _append(
        self,
        command_id: str,
        events: Sequence[Event],
        before: State | None,
        after: State,
        name: str,
    ) -> None:
        now, directory = self._clock(), tables.tournaments
        about = {"tournament": after.id, "command_id": command_id, "at": now}
        rows = [
            about | {"seq": seq, "event": json.encode(event).decode()}
            for seq, event in enumerate(events, after.seq - len(events) + 1)
        ]
        listing: dict[str, object] = {"status": after.status, "seq": after.seq}
        async with self._database.write() as connection:
            await connection.execute(insert(tables.events), rows)
            if before is None:
                new = {"id": after.id, "name": name, "organiser": after.organiser}
                await connection.execute(insert(directory), listing | new | {"created_at": now})
            else:
                listing |= {} if after.has_name else {"name": None}
                await connection.execute(
                    update(directory).where(directory.c.id == after.id).values(listing)
                )
            await self._list_players(connection, before, after)

    async def _list_players(
        self, connection: AsyncConnection, before: State | None, after: State
    ) -> None:
        table, old, new = tables.players, _players_in(before) if before else {}, _players_in(after)
        if gone := sorted(old.keys() - new.keys()):
            await connection.execute(
                delete(table).where(table.c.tournament == after.id, table.c.player.in_(gone))
            )
        if changed := [
            {"player": player, "tournament": after.id, "is_needed": is_needed}
            for player, is_needed in new.items()
            if old.get(player) != is_needed
        ]:
            await connection.execute(self._database.overwrite(table), changed)


def _players_in(state: State) -> dict[str, bool]:
    """Everybody who has a part in it, and whether it still needs them."""
    needed = {
        player: not state.is_over and state.is_in(entry)
        for entry, players in state.entries.items()
        for player in players
    }
    needed |= dict.fromkeys(state.proposals, not state.is_over)
    needed[state.organiser] = state.status == "open" or needed.get(state.organiser, False)
    return needed
