"""Ranks without counting players.

A *place* packs the rules' three sort keys into one number, lowest best. Headcounts are kept for
each place, and more coarsely for each points total. A rank is then the players on more points,
plus those at better places on the same points: two short sums, however many play.
"""

from typing import Any, Final, NamedTuple

from sqlalchemy import ColumnElement, Integer, Select, bindparam, func, literal_column, select, true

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


def with_headcount(rows: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    """Standings in order, each led by the `Headcount` at the first one's place.

    It is one statement, so the counts and the rows agree. With no rows it gives one, of nulls.
    """
    found, at = rows.cte("found"), headcounts.c.place
    best = func.coalesce(func.min(found.c.place), 0)
    place = select(best).scalar_subquery()
    grain = literal_column(str(BY_POINTS), Integer)
    floor = select(best.bitwise_rshift(grain).bitwise_lshift(grain)).scalar_subquery()
    counts = (
        select(
            (_players(BY_POINTS, at < floor) + _players(EXACT, at >= floor, at < place)).label(
                "ahead"
            ),
            _players(EXACT, at == place).label("level"),
            _players(BY_POINTS).label("everybody"),
        )
        .cte("counts")
        .prefix_with("MATERIALIZED", dialect="postgresql")
    )
    joined = select(counts, found).select_from(counts.outerjoin(found, true()))
    return joined.order_by(found.c.place, found.c.player)
