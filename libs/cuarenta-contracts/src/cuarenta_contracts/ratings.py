"""Reading the ratings, which season keeps for each size of table."""

from typing import Annotated, Final

from msgspec import Meta

from .base import Id, Instant, Model
from .queries import PlayerQuestion, Query

FIRST_RATING: Final = 1500


class RatingsQuestion(Model):
    seats: int
    limit: int
    cursor: str | None = None


class Rated(Model):
    player: Id
    rating: int
    provisional: bool
    played: int


class RatedPage(Model):
    rows: list[Rated]
    next: str | None


class RatingPoint(Model):
    """A rating as it stood after one match."""

    match: Id
    at: Instant
    rating: int
    won: bool
    change: Annotated[int, Meta(description="What the match added to the rating, or took from it")]


class OwnRating(Model):
    seats: Annotated[int, Meta(description="2 for one against one, and 4 for pairs")]
    rating: int
    provisional: bool
    played: int
    history: Annotated[list[RatingPoint], Meta(description="The latest matches, oldest first")]
    rank: Annotated[
        int | None, Meta(description="Its place in the table; equal ratings share one")
    ] = None


class OwnRatings(Model):
    """One for each size of table at which the account has a rated match."""

    ratings: list[OwnRating]


class OwnRatingsQuestion(PlayerQuestion):
    history: Annotated[int, Meta(description="How many of the latest matches to give")] = 0
    with_rank: bool = False


RATINGS: Final = Query("season", "ratings", RatingsQuestion, RatedPage)
OWN_RATINGS: Final = Query("season", "own-ratings", OwnRatingsQuestion, OwnRatings)
