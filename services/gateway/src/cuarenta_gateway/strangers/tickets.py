"""The queue that all gateways share. Seats are given out under one lock, and so each once."""

import secrets
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, Final, NamedTuple

from sqlalchemy import ColumnElement, Row, and_, bindparam, delete, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_contracts.base import Occupant
from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared
from cuarenta_runtime.service import Clock

from ..settings import GatewaySettings
from .pairing import pair
from .tables import tickets

_KEPT_SECONDS: Final = 24 * 3600
_LATE_SECONDS: Final = 3  # A request that is later than this for its pairing has died.
_UNPAIRED: Final = {"match_id": None, "command_id": None, "place": None}

_row: Final = tickets.c
_IS_THERE: Final = _row.seen_at > 0  # It is 0 once the player is known to have gone.
_LAPSED: Final = (
    select(_row.match_id, _row.player)
    .distinct()
    .where(_row.is_waiting, _row.match_id.is_not(None), _row.seen_at < bindparam("since"))
)


class Game(NamedTuple):
    ruleset: str
    seats: int

    def __str__(self) -> str:
        return f"{self.ruleset} {self.seats}"


class Placement(NamedTuple):
    """`players` are those whom the command seats: nobody, once the ticket waits no more."""

    match_id: str
    command_id: str
    players: tuple[Occupant, ...]


class Tickets:
    def __init__(self, database: Database, settings: GatewaySettings, clock: Clock) -> None:
        self._database, self._settings, self._clock = database, settings, clock
        self._lapsed = Prepared(database, _LAPSED)

    async def take(self, id: str, player: Occupant, game: Game, rating: int) -> None:
        """One who asks twice, as from two tabs, has two tickets for one seat."""
        now = self._clock()
        is_current = or_(_row.is_waiting, _row.asked_at > now - self._settings.pairing_seconds)
        is_twin = and_(_row.player == player.id, _row.game == str(game), is_current, _IS_THERE)
        own = {"id": id, "player": player.id, "kind": player.kind, "game": str(game)}
        async with self._locked() as connection:
            await connection.execute(update(tickets).where(is_twin).values(seen_at=now))
            twin = (await connection.execute(select(tickets).where(is_twin))).mappings().first()
            row = dict(twin or _UNPAIRED | {"is_waiting": True, "asked_at": now})
            await connection.execute(
                self._database.upsert(tickets).on_conflict_do_nothing(),
                row | own | {"rating": rating, "seen_at": now},
            )

    async def drop(self, id: str) -> None:
        """Its client has gone. One that is paired already lapses instead."""
        async with self._locked() as connection:
            await connection.execute(delete(tickets).where(_row.id == id, _row.match_id.is_(None)))

    async def placement(self, id: str) -> Placement | None:
        async with self._database.snapshot() as connection:
            return await _placement(connection, id)

    async def place(self, id: str, game: Game) -> Placement | None:
        """Pair everybody who is in the game's queue. `None` if this ticket was dropped."""
        async with self._locked() as connection:
            if placement := await _placement(connection, id):
                return placement
            waiting = select(tickets).where(_row.is_waiting, _row.game == str(game))
            rows = (await connection.execute(waiting.order_by(_row.asked_at, _row.id))).all()
            alive_since = self._clock() - self._settings.pairing_seconds - _LATE_SECONDS
            seekers = {
                row.player: row.rating
                for row in rows
                if row.match_id is None and (row.seen_at > alive_since or row.id == id)
            }
            unpaired = (_row.game == str(game), _row.match_id.is_(None))
            places = []
            for match_id, players in pair(seekers, self._open_tables(rows), game.seats):
                shared = {"match": match_id or secrets.token_hex(16), "by": secrets.token_hex(8)}
                places += [shared | {"who": who, "at": at} for at, who in enumerate(players)]
            if places:
                await connection.execute(
                    update(tickets)
                    .where(*unpaired, _row.player == bindparam("who"))
                    .values(
                        match_id=bindparam("match"),
                        command_id=bindparam("by"),
                        place=bindparam("at"),
                    ),
                    places,
                )
            return await _placement(connection, id)

    async def requeue(self, refused: Placement) -> None:
        """Its table had ended or filled meanwhile, so nobody else is sent there either."""
        table, group = _row.match_id == refused.match_id, _row.command_id == refused.command_id
        async with self._locked() as connection:
            back = _UNPAIRED | {"is_waiting": True, "seen_at": self._clock()}
            await connection.execute(update(tickets).where(table, group).values(back))
            await connection.execute(update(tickets).where(table).values(is_waiting=False))

    async def close_table(self, match_id: str) -> None:
        await self._set({"is_waiting": False}, _row.match_id == match_id, _row.is_waiting)

    async def close_seat(self, match_id: str, player: str) -> None:
        await self._set({"is_waiting": False, "seen_at": 0}, *_seat(match_id, player))

    async def note_seen(self, match_id: str, player: str) -> None:
        await self._set({"seen_at": self._clock()}, *_seat(match_id, player), _IS_THERE)

    async def note_gone(self, match_id: str, player: str) -> None:
        """It has lapsed from now on, so that nobody is sent to sit with this player."""
        await self._set({"seen_at": 0}, *_seat(match_id, player))

    async def lapsed(self) -> list[tuple[str, str]]:
        """The match and the player of each."""
        since = self._clock() - self._settings.lapse_seconds
        return [(match_id, player) for match_id, player in await self._lapsed.rows(since=since)]

    async def purge(self) -> None:
        async with self._locked() as connection:
            old = _row.asked_at < self._clock() - _KEPT_SECONDS
            await connection.execute(delete(tickets).where(old))

    def _open_tables(self, rows: Sequence[Row[*tuple[Any, ...]]]) -> dict[str, list[int]]:
        """The ratings at each table where all are still there, oldest first."""
        since = self._clock() - self._settings.lapse_seconds
        lapsed = {row.match_id for row in rows if row.seen_at < since}
        tables: dict[str, dict[str, int]] = defaultdict(dict)
        for row in rows:
            if row.match_id and row.match_id not in lapsed:
                tables[row.match_id][row.player] = row.rating
        return {match_id: [*ratings.values()] for match_id, ratings in tables.items()}

    async def _set(self, values: dict[str, object], *which: ColumnElement[bool]) -> None:
        async with self._locked() as connection:
            await connection.execute(update(tickets).where(*which).values(values))

    @asynccontextmanager
    async def _locked(self) -> AsyncIterator[AsyncConnection]:
        async with self._database.write() as connection:
            await self._database.lock(connection, "gateway strangers")
            yield connection


def _seat(match_id: str, player: str) -> tuple[ColumnElement[bool], ...]:
    return (_row.match_id == match_id, _row.player == player, _row.is_waiting)


async def _placement(connection: AsyncConnection, id: str) -> Placement | None:
    own = (await connection.execute(select(tickets).where(_row.id == id))).first()
    if own is None or own.match_id is None:
        return None
    group = await connection.execute(
        select(_row.player, _row.kind)
        .where(_row.match_id == own.match_id, _row.command_id == own.command_id)
        .order_by(_row.place)
    )
    players = {player: Occupant(player, kind) for player, kind in group} if own.is_waiting else {}
    return Placement(own.match_id, own.command_id, tuple(players.values()))
