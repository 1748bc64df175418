"""What season keeps about one account, for its export."""

from typing import Final

from sqlalchemy import select

from cuarenta_contracts.personal import Sections
from cuarenta_contracts.queries import PlayerQuestion
from cuarenta_runtime.database import Database

from .lobby.queries import tables_of
from .ratings.tables import history, ratings
from .standings.tables import results, standings, verdicts
from .statistics.tables import awards, tallies

_TABLES: Final = {
    "standings": standings,
    "results": results,
    "daily_limit_verdicts": verdicts,
    "statistics": tallies,
    "awards": awards,
    "ratings": ratings,
    "rating_history": history,
}


async def personal_results(database: Database, question: PlayerQuestion) -> Sections:
    sections = Sections({})
    async with database.snapshot() as connection:
        for name, table in _TABLES.items():
            # `place` is only a sort key, and would be mistaken for the rank.
            shown = {str(c.name): c for c in table.c if c.name not in ("player", "place")}
            own = select(*shown.values()).where(table.c.player == question.player)
            rows = await connection.execute(own.order_by(*table.primary_key))
            sections.by_name[name] = [dict(zip(shown, row, strict=True)) for row in rows]
    sections.by_name["live_tables"] = await tables_of(database, question.player)
    return sections
