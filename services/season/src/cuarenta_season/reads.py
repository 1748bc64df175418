"""The season service's answers to queries."""

from typing import Any

from sqlalchemy import RowMapping, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import RefusedError
from cuarenta_runtime.cursors import read_cursor, write_cursor
from cuarenta_runtime.database import Database
from cuarenta_runtime.queries import Answerer
from cuarenta_runtime.service import Clock

from .calendar import Calendar
from .places import players_at, rank_at
from .projection import standing_in
from .tables import standings


class Reads:
    def __init__(self, database: Database, calendar: Calendar, clock: Clock) -> None:
        self._database, self._calendar, self._clock = database, calendar, clock

    def answerers(self) -> list[Answerer[Any, Any]]:
        return [
            Answerer(q.SEASONS, self.seasons),
            Answerer(q.STANDINGS, self.page),
            Answerer(q.OWN_ROW, self.own_row),
        ]

    async def seasons(self, _: q.Nothing) -> q.Seasons:
        async with self._database.read() as connection:
            return q.Seasons(seasons=await self._current_first(connection))

    async def page(self, question: q.PageQuestion) -> q.Page:
        order = (standings.c.place, standings.c.player)
        page = select(standings).order_by(*order).limit(question.limit + 1)
        if question.cursor:
            page = page.where(tuple_(*order) > read_cursor(question.cursor))
        async with self._database.snapshot() as connection:
            season = await self._season(connection, question.season)
            found = await connection.execute(page.where(standings.c.season == season.id))
            rows = found.mappings().all()
            shown = rows[: question.limit]
            ranks = await _ranks(connection, season.id, [row["place"] for row in shown])
            players = await players_at(connection, season.id, None)
        return q.Page(
            season=season,
            players=players,
            rows=[_row(row, ranks[row["place"]]) for row in shown],
            next=write_cursor(shown[-1]["place"], shown[-1]["player"]) if rows != shown else None,
        )

    async def own_row(self, question: q.RowQuestion) -> q.OwnRow:
        async with self._database.snapshot() as connection:
            season = await self._season(connection, question.season)
            found = await connection.execute(
                select(standings).where(
                    standings.c.season == season.id, standings.c.player == question.player
                )
            )
            if (row := found.mappings().first()) is None:
                return q.OwnRow(season=season, row=None)
            rank = await rank_at(connection, season.id, row["place"])
        return q.OwnRow(season=season, row=_row(row, rank))

    async def _current_first(self, connection: AsyncConnection) -> list[q.SeasonSpan]:
        stored = await self._calendar.stored(connection)
        current = self._calendar.holding(self._clock(), stored)
        return [current, *(season for season in stored if season != current)]

    async def _season(self, connection: AsyncConnection, name: str) -> q.SeasonSpan:
        for season in await self._current_first(connection):
            if name.strip().lower() in ("current", season.id.lower()):
                return season
        raise RefusedError("not_found", "There is no such season, or nobody played in it.")


async def _ranks(connection: AsyncConnection, season: str, places: list[int]) -> dict[int, int]:
    """The rank of each place on a page. Only the first place may have begun on an earlier one."""
    if not places:
        return {}
    first = places[0]
    ranks = {first: await rank_at(connection, season, first)}
    rest = [place for place in places if place != first]
    for rank, place in enumerate(rest, ranks[first] + await players_at(connection, season, first)):
        ranks.setdefault(place, rank)
    return ranks


def _row(row: RowMapping, rank: int) -> q.Row:
    return q.Row.model_validate({**row, "rank": rank, "played": standing_in(row).played})
