"""Ranks without counting players.

A *place* packs the rules' three sort keys into one number, lowest best. Headcounts are kept for
each place, and more coarsely for each points total. A rank is then the players on more points,
plus those at better places on the same points: two short sums, however many play.
"""

from typing import Final

from sqlalchemy import and_, func, select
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


async def rank_at(connection: AsyncConnection, season: str, place: int) -> int:
    count, floor = headcounts.c, coarse(place, BY_POINTS)
    more_points, same_points = (
        select(func.coalesce(func.sum(count.players), 0))
        .where(count.season == season, ahead)
        .scalar_subquery()
        for ahead in (
            and_(count.grain == BY_POINTS, count.place < floor),
            and_(count.grain == EXACT, count.place >= floor, count.place < place),
        )
    )
    return 1 + int((await connection.execute(select(more_points + same_points))).scalar_one())


async def players_at(connection: AsyncConnection, season: str, place: int | None) -> int:
    """At one place, or in the whole season."""
    count = headcounts.c
    which = count.grain == BY_POINTS
    if place is not None:
        which = and_(count.grain == EXACT, count.place == place)
    total = select(func.sum(count.players)).where(count.season == season, which)
    return int(await connection.scalar(total) or 0)
