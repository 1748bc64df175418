"""The daily puzzle. Season says which day it is, and ai-rivals makes that day's and plays it."""

from datetime import date
from typing import Annotated, Final

from msgspec import Meta, Struct

from cuarenta_rules import LegalPlay

from .base import Instant, Json, Model
from .queries import Query
from .views import View


class DayQuestion(Model):
    at: Instant


class Day(Model):
    """A day in the season's zone, from `starts_at` up to, but not including, `ends_at`."""

    date: date
    starts_at: Instant
    ends_at: Instant


class PuzzleView(View):
    """A seat's view in a last deal. No match is behind it, so a match's own fields are blank."""

    seen: Annotated[
        list[str],
        Meta(
            description="The cards in both piles. The rival holds those that are not here, in"
            " `hand` or on the `table`."
        ),
    ]


class Puzzle(Model):
    """Exactly one of the view's `legal` plays wins the match by force, and every other loses."""

    id: Annotated[str, Meta(description="Its date in the season's zone, as in 2027-01-31")]
    view: PuzzleView
    ends_at: Annotated[Instant, Meta(description="When the next day's takes its place")]


class Attempt(Struct, frozen=True):
    """A play that has yet to be checked. With no `take`, the card's only outcome is meant."""

    card: str
    take: tuple[str, ...] | None


class PuzzleQuestion(Model):
    day: date


class AnswerQuestion(PuzzleQuestion):
    attempt: Attempt


class Verdict(Model):
    """`played` is the attempt as `legal` has it."""

    played: LegalPlay
    best: LegalPlay


class LineQuestion(PuzzleQuestion):
    attempts: tuple[Attempt, ...]


class Line(Model):
    """The gateway's `PuzzleLine` explains the fields."""

    steps: list[Json]
    rest: list[Json]
    winner: int | None


DAY: Final = Query("season", "day", DayQuestion, Day)
PUZZLE: Final = Query("ai-rivals", "puzzle", Day, Puzzle)
VERDICT: Final = Query("ai-rivals", "puzzle-verdict", AnswerQuestion, Verdict)
LINE: Final = Query("ai-rivals", "puzzle-line", LineQuestion, Line)
