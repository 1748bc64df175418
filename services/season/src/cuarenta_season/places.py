"""Ranks without counting players.

A *place* packs the rules' three sort keys into one number, lowest best. Headcounts are kept for
each place, and more coarsely for each points total. A rank is then the players on more points,
plus those at better places on the same points: two short sums, however many play.
"""

from typing import Final, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_rules import Standing

from .tables import headcounts

_KEY_BITS: Final = 21
_LARGEST_KEY: Final = (1 << _KEY_BITS) - 1

EXACT: Final = 0
BY_POINTS: Final = 2 * _KEY_BITS
GRAINS: Final = (EXACT, BY_POINTS)
"""A grain is how many of a place's low bits a headcount ignores."""


def place_of(standing: Standing) -> int:
    points, wins, played = standing.order
    return (_LARGEST_KEY + points) << BY_POINTS | (_LARGEST_KEY + wins) << _KEY_BITS | played


def coarse(place: int, grain: int) -> int:
    return place >> grain << grain


class Headcount(NamedTuple):
    """The players who are ahead of a place, at it, and in the whole season."""

    ahead: int
    level: int
    everybody: int


def _players(grain: int, *which: ColumnElement[bool]) -> ColumnElement[int]:
    count = headcounts.c
    total = select(func.coalesce(func.sum(count.players), 0))
    return total.where(
        count.season == bindparam("season"), count.grain == grain, *which
    ).scalar_subquery()


_AT, _PLACE, _FLOOR = (
    headcounts.c.place,
    bindparam("place", type_=BigInteger),
    bindparam("floor", type_=BigInteger),
)
_HEADCOUNT: Final = select(
    _players(BY_POINTS, _FLOOR > _AT),
    _players(EXACT, _FLOOR <= _AT, _AT < _PLACE),
    _players(EXACT, _AT == _PLACE),
    _players(BY_POINTS, _FLOOR <= _AT),
)


async def headcount_at(connection: AsyncConnection, season: str, place: int) -> Headcount:
    values = {"season": season, "place": place, "floor": coarse(place, BY_POINTS)}
    more_points, same_points, level, rest = (await connection.execute(_HEADCOUNT, values)).one()
    return Headcount(more_points + same_points, level, more_points + rest)
