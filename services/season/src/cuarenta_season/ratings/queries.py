"""Reading the ratings."""

from typing import Final

from sqlalchemy import Select, exists, func, or_, select

from cuarenta_contracts import ratings as q
from cuarenta_runtime.cursors import read_cursor, write_cursor
from cuarenta_runtime.database import Database

from ..accounts import forgotten
from ..standings.tables import banned
from .model import PROVISIONAL_MATCHES
from .tables import history, ratings

_CEILING: Final = 10**6  # A cursor counts down from here, since it can't hold a rating below 0.


async def page_of_ratings(database: Database, question: q.RatingsQuestion) -> q.RatedPage:
    row, limit = ratings.c, question.limit
    page = select(ratings).where(row.seats == question.seats)
    if question.cursor:
        below, player = read_cursor(question.cursor)
        rating = max(_CEILING - below, -_CEILING)
        page = page.where(row.rating <= rating, or_(row.rating < rating, row.player > player))
    async with database.read() as connection:
        in_order = page.order_by(row.rating.desc(), row.player).limit(limit + 1)
        found = (await connection.execute(in_order)).all()
    rows = [
        q.Rated(each.player, each.rating, each.played < PROVISIONAL_MATCHES, each.played)
        for each in found[:limit]
    ]
    has_more = len(found) > limit
    cursor = write_cursor(_CEILING - rows[-1].rating, rows[-1].player) if has_more else None
    return q.RatedPage(rows, cursor)


async def own_ratings(database: Database, question: q.OwnRatingsQuestion) -> q.OwnRatings:
    own = select(ratings).where(ratings.c.player == question.player).order_by(ratings.c.seats)
    point, found = history.c, []
    async with database.snapshot() as connection:
        for row in (await connection.execute(own)).all():
            latest = await connection.execute(
                select(point.match_id, point.at, point.rating, point.won)
                .where(point.player == row.player, point.seats == row.seats)
                .where(point.number >= row.played - question.history)
                .order_by(point.number)
            )
            # One match more is read than is given, for the rating that the first began with.
            points, before = [], q.FIRST_RATING
            for match_id, at, rating, won in latest:
                points.append(q.RatingPoint(match_id, at, rating, won, rating - before))
                before = rating
            points = points[1:] if len(points) > question.history else points
            rank = (
                await connection.scalar(_rank(row.seats, row.rating))
                if question.with_rank
                else None
            )
            is_new = row.played < PROVISIONAL_MATCHES
            found.append(q.OwnRating(row.seats, row.rating, is_new, row.played, points, rank))
    return q.OwnRatings(found)


def _rank(seats: int, rating: int) -> Select[int]:
    """Deleted and banned accounts keep their ratings, but are in no table."""
    row = ratings.c
    shown = (~exists().where(gone.c.player == row.player) for gone in (forgotten, banned))
    return select(func.count() + 1).where(row.seats == seats, row.rating > rating, *shown)
