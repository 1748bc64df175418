"""The season service's answers to queries."""

from collections.abc import Sequence
from typing import Any, Final

from sqlalchemy import Integer, bindparam, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import RefusedError
from cuarenta_rules import Standing
from cuarenta_runtime.cursors import read_cursor, write_cursor
from cuarenta_runtime.database import Database
from cuarenta_runtime.queries import Answerer
from cuarenta_runtime.service import Clock

from .calendar import Calendar
from .places import Headcount, headcount_at
from .tables import standings

_ORDER: Final = (standings.c.place, standings.c.player)
_IN_SEASON: Final = select(standings).where(standings.c.season == bindparam("season"))
_OWN: Final = _IN_SEASON.where(standings.c.player == bindparam("player"))
_PAGE: Final = (
    _IN_SEASON.where(tuple_(*_ORDER) > tuple_(*(bindparam(c.name, type_=c.type) for c in _ORDER)))
    .order_by(*_ORDER)
    .limit(bindparam("limit", type_=Integer))
)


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
        place, player = read_cursor(question.cursor) if question.cursor else (0, "")
        async with self._database.snapshot() as connection:
            season = await self._season(connection, question.season)
            after = {"season": season.id, "place": place, "player": player}
            rows = (await connection.execute(_PAGE, after | {"limit": question.limit + 1})).all()
            heads = await headcount_at(connection, season.id, rows[0].place if rows else 0)
        shown, more = rows[: question.limit], len(rows) > question.limit
        ranks = _ranks([row.place for row in shown], heads)
        return q.Page(
            season=season,
            players=heads.everybody,
            rows=list(map(_row, shown, ranks)),
            next=write_cursor(shown[-1].place, shown[-1].player) if more else None,
        )

    async def own_row(self, question: q.RowQuestion) -> q.OwnRow:
        async with self._database.snapshot() as connection:
            season = await self._season(connection, question.season)
            own = await connection.execute(_OWN, {"season": season.id, "player": question.player})
            if (row := own.first()) is None:
                return q.OwnRow(season=season, row=None)
            heads = await headcount_at(connection, season.id, row.place)
        return q.OwnRow(season=season, row=_row(row, heads.ahead + 1))

    async def _current_first(self, connection: AsyncConnection) -> list[q.SeasonSpan]:
        stored = await self._calendar.stored(connection)
        current = self._calendar.holding(self._clock(), stored)
        return [current, *(season for season in stored if season != current)]

    async def _season(self, connection: AsyncConnection, name: str) -> q.SeasonSpan:
        for season in await self._current_first(connection):
            if name.strip().lower() in ("current", season.id.lower()):
                return season
        raise RefusedError("not_found", "There is no such season, or nobody played in it.")


def _ranks(places: list[int], first: Headcount) -> list[int]:
    """The ranks of a page's rows. Only the first place may have begun on an earlier page."""
    ranks = dict.fromkeys(places[:1], first.ahead + 1)
    rest = [place for place in places if place not in ranks]
    for rank, place in enumerate(rest, first.ahead + first.level + 1):
        ranks.setdefault(place, rank)
    return [ranks[place] for place in places]


def _row(row: Sequence[Any], rank: int) -> q.Row:
    _, player, _, points, wins, losses, abandoned = row
    played = Standing(points, wins, losses, abandoned).played
    return q.Row(
        player=player,
        rank=rank,
        points=points,
        wins=wins,
        losses=losses,
        abandoned=abandoned,
        played=played,
    )
