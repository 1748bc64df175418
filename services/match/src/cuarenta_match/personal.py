"""What match keeps about one account, for its export."""

from typing import Any

from sqlalchemy import select

from cuarenta_contracts import personal as p
from cuarenta_contracts.queries import MatchesQuestion, PlayerQuestion
from cuarenta_runtime.database import Database
from cuarenta_runtime.queries import QueryHandler

from .domain.records import record_of
from .log.store import MatchStore
from .projections.directory import Directory
from .queries import Queries
from .settings import MatchSettings
from .tournaments.tables import named_tournaments, names, players, tournaments


class PersonalData:
    def __init__(self, database: Database, settings: MatchSettings) -> None:
        self._database, self._store = database, MatchStore(database)
        self._queries = Queries(self._store, Directory(database), settings)

    def handlers(self) -> list[QueryHandler[Any, Any]]:
        return [
            QueryHandler(p.PERSONAL_MATCHES, self.matches),
            QueryHandler(p.PERSONAL_TOURNAMENTS, self.tournaments),
        ]

    async def matches(self, question: MatchesQuestion) -> p.MatchesWithRecords:
        page = await self._queries.matches(question)
        logs = await self._store.read([summary.id for summary in page.matches])
        records = {
            id: record_of(log.match) for id, log in logs.items() if log.match and log.match.over
        }
        return p.MatchesWithRecords(page.matches, page.next, records)

    async def tournaments(self, question: PlayerQuestion) -> p.Sections:
        row = tournaments.c
        is_organiser = (row.organiser == question.player).label("organiser")
        own = (
            select(row.id, names.c.name, row.status, row.created_at, is_organiser)
            .select_from(named_tournaments)
            .join(players, players.c.tournament == row.id)
            .where(players.c.player == question.player)
            .order_by(row.created_at)
        )
        async with self._database.read() as connection:
            found = (await connection.execute(own)).mappings()
        # SQLAlchemy's names are of a subclass of str, which msgspec refuses as a key.
        rows = [{str(name): value for name, value in each.items()} for each in found]
        return p.Sections({"tournaments": rows})
