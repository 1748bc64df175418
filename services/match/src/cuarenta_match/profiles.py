"""The matches that an account's profile lists.

A match's id is all that it takes to see it, so a profile gives only ids that anybody can already
reach: those in a rating's history, and those of the tournaments that their organisers have listed.
Of any other match it gives only the result, which the account's public statistics count anyway.
"""

from contextlib import suppress
from typing import Any, Final

from sqlalchemy import select

from cuarenta_contracts import queries as q
from cuarenta_runtime.database import Database
from cuarenta_runtime.queries import QueryHandler

from .projections.directory import Directory
from .queries import Queries
from .tournaments.store import TournamentStore
from .tournaments.streams import UnreadableError
from .tournaments.tables import players, tournaments

_TOURNAMENTS_SEARCHED: Final = 20
_RESULTS: Final = 5


class Profiles:
    def __init__(
        self, database: Database, directory: Directory, queries: Queries, store: TournamentStore
    ) -> None:
        self._database, self._directory = database, directory
        self._queries, self._tournaments = queries, store

    def handlers(self) -> list[QueryHandler[Any, Any]]:
        return [QueryHandler(q.PUBLIC_MATCHES, self.public_matches)]

    async def public_matches(self, question: q.PublicMatchesQuestion) -> q.PublicMatches:
        player, limit = question.player, question.limit
        ids = [*question.rated, *await self._in_listed_tournaments(player, limit)]
        found = await self._queries.matches_among(player, ids)
        decided = [each for each in found if each.outcome and each.outcome["result"] != "none"]
        decided.sort(key=lambda each: each.started_at, reverse=True)
        results = await self._directory.latest_results(player, _RESULTS)
        return q.PublicMatches(decided[:limit], results)

    async def _in_listed_tournaments(self, player: str, enough: int) -> list[str]:
        row = tournaments.c
        latest = (
            select(row.id, row.seq)
            .join(players, players.c.tournament == row.id)
            .where(players.c.player == player, row.listed, row.status != "open")
            .order_by(row.changed_at.desc())
            .limit(_TOURNAMENTS_SEARCHED)
        )
        async with self._database.read() as connection:
            found = (await connection.execute(latest)).all()
        ids: list[str] = []
        for id, seq in found:
            with suppress(UnreadableError):  # A damaged tournament hides no other's matches.
                if state := await self._tournaments.load(id, seq):
                    ids += [each.match for each in state.games if player in each.players]
            if len(ids) >= enough:
                break
        return ids
