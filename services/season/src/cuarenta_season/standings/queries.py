"""Reading the table."""

from typing import Any, Final

from msgspec import Struct
from sqlalchemy import Integer, bindparam, func, select, tuple_

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import RefusedError
from cuarenta_contracts.ladder import LADDER
from cuarenta_rules import Standing
from cuarenta_runtime.cursors import read_cursor, write_cursor
from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared
from cuarenta_runtime.queries import QueryHandler
from cuarenta_runtime.service import Clock

from .calendar import LATEST_FIRST, Calendar
from .places import Headcount, with_headcount
from .tables import results, standings

_ORDER: Final = (standings.c.place, standings.c.player)
_IN_SEASON: Final = select(standings).where(standings.c.season == bindparam("season"))
_OWN: Final = with_headcount(_IN_SEASON.where(standings.c.player == bindparam("player")))
_PAGE: Final = with_headcount(
    _IN_SEASON.where(tuple_(*_ORDER) > tuple_(*(bindparam(c.name, type_=c.type) for c in _ORDER)))
    .order_by(*_ORDER)
    .limit(bindparam("limit", type_=Integer))
)
_COUNTED_SINCE: Final = select(func.count()).where(
    results.c.player == bindparam("player"),
    results.c.set_aside.is_(None),
    results.c.checked_at >= bindparam("since"),
)


class StandingsQueries:
    def __init__(self, database: Database, calendar: Calendar, clock: Clock) -> None:
        self._calendar, self._clock = calendar, clock
        self._seasons = Prepared(database, LATEST_FIRST)
        self._page = Prepared(database, _PAGE)
        self._own = Prepared(database, _OWN)
        self._counted_since = Prepared(database, _COUNTED_SINCE)

    def handlers(self) -> list[QueryHandler[Any, Any]]:
        return [
            QueryHandler(q.SEASONS, self.seasons),
            QueryHandler(q.STANDINGS, self.page),
            QueryHandler(q.OWN_ROW, self.own_row),
            QueryHandler(q.DAILY_LIMIT, self.daily_limit),
        ]

    async def seasons(self, _: q.Nothing) -> q.Seasons:
        stored = [q.SeasonSpan(*row) for row in await self._seasons.rows()]
        current = self._calendar.holding(self._clock(), stored)
        return q.Seasons(seasons=[current, *(season for season in stored if season != current)])

    async def page(self, question: q.PageQuestion) -> q.Page:
        place, player = read_cursor(question.cursor) if question.cursor else (0, "")
        season, limit = await self._season(question.season), question.limit
        heads, rows = await _read(
            self._page, season=season.id, place=place, player=player, limit=limit + 1
        )
        shown = rows[:limit]
        return q.Page(
            season=season,
            players=heads.everybody,
            rows=list(map(_row, shown, _ranks([row.place for row in shown], heads))),
            next=write_cursor(shown[-1].place, shown[-1].player) if len(rows) > limit else None,
            daily_limit=self._calendar.daily_limit,
        )

    async def own_row(self, question: q.RowQuestion) -> q.OwnRow:
        season = await self._season(question.season)
        heads, rows = await _read(self._own, season=season.id, player=question.player)
        return q.OwnRow(season=season, row=_row(rows[0], heads.ahead + 1) if rows else None)

    async def daily_limit(self, question: q.PlayerQuestion) -> q.DailyLimit:
        if (limit := self._calendar.daily_limit) is None:
            return q.DailyLimit(limit=None, left=None)
        midnight, _ = self._calendar.day_of(self._clock())
        [(counted,)] = await self._counted_since.rows(player=question.player, since=midnight)
        return q.DailyLimit(limit=limit, left=max(limit - counted, 0))

    async def _season(self, name: str) -> q.SeasonSpan:
        for season in (await self.seasons(q.Nothing())).seasons:
            if name.strip().lower() in ("current", season.id.lower()):
                return season
        raise RefusedError("not_found", "There is no such season, or nobody played in it.")


class _Stored(Struct):
    season: str
    player: str
    place: int
    points: int
    wins: int
    losses: int
    abandoned: int
    strongest_beaten: str | None


async def _read(query: Prepared, **values: object) -> tuple[Headcount, list[_Stored]]:
    rows, counts = await query.rows(**values), len(Headcount._fields)
    return Headcount(*rows[0][:counts]), [_Stored(*row[counts:]) for row in rows if row[counts]]


def _ranks(places: list[int], first: Headcount) -> list[int]:
    """The ranks of a page's rows. Only the first place may have begun on an earlier page."""
    ranks = dict.fromkeys(places[:1], first.ahead + 1)
    rest = [place for place in places if place not in ranks]
    for rank, place in enumerate(rest, first.ahead + first.level + 1):
        ranks.setdefault(place, rank)
    return [ranks[place] for place in places]


def _row(row: _Stored, rank: int) -> q.Row:
    return q.Row(
        player=row.player,
        rank=rank,
        points=row.points,
        wins=row.wins,
        losses=row.losses,
        abandoned=row.abandoned,
        played=Standing(row.points, row.wins, row.losses, row.abandoned).played,
        strongest_beaten=LADDER.get(row.strongest_beaten or ""),
    )
