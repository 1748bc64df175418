"""Reading the live tables."""

from operator import attrgetter
from typing import Final

from sqlalchemy import select

from cuarenta_contracts.base import Json
from cuarenta_contracts.lobby import LiveTable, LiveTables, LiveTablesQuestion
from cuarenta_runtime.database import Database

from .tables import LiveMatch, live_matches, read_match

MOST_TABLES: Final = 50


async def live_tables(database: Database, question: LiveTablesQuestion) -> LiveTables:
    """Match knows which tournaments are listed, so the question names them."""
    listed = {None, *question.tournaments}
    tables = [table for table in _dealt(await _read(database)) if table.tournament in listed]
    tables.sort(key=attrgetter("dealt_at", "id"), reverse=True)
    return LiveTables(tables[:MOST_TABLES])


async def tables_of(database: Database, player: str) -> list[Json]:
    """For an account's export, which holds no other player's id."""
    return [
        {"match_id": id, "seat": seat}
        for id, match in (await _read(database)).items()
        for seat, who in match.players.items()
        if who == player
    ]


async def _read(database: Database) -> dict[str, LiveMatch]:
    async with database.read() as connection:
        return {id: read_match(row) for id, row in await connection.execute(select(live_matches))}


def _dealt(live: dict[str, LiveMatch]) -> list[LiveTable]:
    return [
        LiveTable(
            id=id,
            ruleset=match.ruleset,
            seats=match.seats,
            tournament=match.tournament,
            players=[match.players[seat] for seat in range(match.seats)],
            scores=[match.scores.get(side, 0) for side in (0, 1)],
            plays=match.plays,
            dealt_at=match.dealt_at,
        )
        for id, match in live.items()
        if match.dealt_at is not None and len(match.players) == match.seats
    ]
