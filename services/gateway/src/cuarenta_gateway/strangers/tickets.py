"""The queue that all gateways share. Seats are given out under one lock, and so each once."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final, NamedTuple

from sqlalchemy import ColumnElement, and_, bindparam, delete, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_contracts.base import Occupant
from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared
from cuarenta_runtime.service import Clock

from ..settings import GatewaySettings
from .pairing import Group, pair
from .tables import tickets
from .waiting_room import Game, WaitingRoom

_KEPT_SECONDS: Final = 24 * 3600
_LATE_SECONDS: Final = 3  # A request that is later than this for its pairing has died.
_UNPAIRED: Final = {"match_id": None, "command_id": None, "place": None}

_row: Final = tickets.c
_IS_THERE: Final = _row.seen_at > 0  # It is 0 once the player is known to have gone.
_WAITING: Final = select(tickets).where(_row.is_waiting).order_by(_row.asked_at, _row.id)
_LAPSED: Final = (
    select(_row.match_id, _row.player)
    .distinct()
    .where(_row.is_waiting, _row.match_id.is_not(None), _row.seen_at < bindparam("since"))
)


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
        """Forget a ticket that holds no seat, so that a retry of its request starts anew."""
        has_no_seat = or_(_row.match_id.is_(None), and_(~_row.is_waiting, ~_IS_THERE))
        async with self._locked() as connection:
            await connection.execute(delete(tickets).where(_row.id == id, has_no_seat))

    async def waiting_room(self) -> WaitingRoom:
        async with self._database.read() as connection:
            return await self._waiting_room(connection)

    async def is_gone(self, id: str) -> bool:
        async with self._database.read() as connection:
            return bool(await connection.scalar(select(~_IS_THERE).where(_row.id == id)))

    async def placement(self, id: str) -> Placement | None:
        async with self._database.snapshot() as connection:
            return await _placement(connection, id)

    async def place(self, id: str, game: Game) -> Placement | None:
        """Pair everybody who is in the game's queue. `None` if this ticket was dropped."""
        async with self._locked() as connection:
            if placement := await _placement(connection, id):
                return placement
            unpaired = (_row.game == str(game), _row.match_id.is_(None))
            places = []
            for match_id, players in self._groups(await self._waiting_room(connection), id, game):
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

    async def requeue_table(self, match_id: str) -> list[str]:
        """Send all who wait at a table back to the queue, and return their tickets."""
        back = update(tickets).where(_row.match_id == match_id, _row.is_waiting, _IS_THERE)
        async with self._locked() as connection:
            values = _UNPAIRED | {"seen_at": self._clock()}
            return list(await connection.scalars(back.values(values).returning(_row.id)))

    async def close_table(self, match_id: str) -> None:
        """Its match has begun, so any seat that its players have at another table lapses now."""
        table = update(tickets).where(_row.match_id == match_id, _row.is_waiting)
        async with self._locked() as connection:
            closed = await connection.scalars(table.values(is_waiting=False).returning(_row.player))
            others = update(tickets).where(_row.player.in_(closed.all()), _row.is_waiting)
            await connection.execute(others.values(seen_at=0))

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

    def _groups(self, room: WaitingRoom, id: str, game: Game) -> list[Group]:
        """Somebody who is about to play another game, or has just begun it, sits alone."""
        alive_since = self._clock() - self._settings.pairing_seconds - _LATE_SECONDS
        queue = [each for each in room.queue(game) if each.seen_at > alive_since or each.id == id]
        engaged = room.engaged_elsewhere(game) | {each.player for each in queue if not each.seen_at}
        seekers = {each.player: each.rating for each in queue if each.player not in engaged}
        alone = sorted({each.player for each in queue} - seekers.keys())
        tables = {match_id: [*table.values()] for match_id, table in room.open_tables(game).items()}
        return [*pair(seekers, tables, game.seats), *(Group(None, [player]) for player in alone)]

    async def _waiting_room(self, connection: AsyncConnection) -> WaitingRoom:
        rows = (await connection.execute(_WAITING)).all()
        return WaitingRoom(rows, lapsed_before=self._clock() - self._settings.lapse_seconds)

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
