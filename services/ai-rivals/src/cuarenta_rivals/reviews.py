"""Answering reviews, one at a time on a thread of their own, which gives way to live turns."""

from functools import lru_cache, partial
from typing import TYPE_CHECKING, Final

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.queries import Review, ReviewQuestion
from cuarenta_rules import Record, RecordError, parse_record

from .background import Background
from .warmup import Warmup

if TYPE_CHECKING:
    from .thinking import Think

MOST_WAITING: Final = 16
_MOST_KEPT: Final = 32  # For a page that is loaded again, and a request that is sent again.


class Reviewer:
    def __init__(self, warmup: Warmup) -> None:
        self._warmup, self._background = warmup, Background("reviews", MOST_WAITING)
        # `think` is part of the key, so a review made while the engine compiled is not kept after.
        self._review = lru_cache(_MOST_KEPT)(_review)

    async def answer(self, question: ReviewQuestion) -> Review:
        if (think := await self._warmup.engine()) is None:
            raise UnavailableError("the coach's engine is not loaded", "ai-rivals")
        return await self._background.run(partial(self._answer, question, think))

    def _answer(self, question: ReviewQuestion, think: "Think") -> Review:
        try:
            return self._review(parse_record(question.record), question.seat, think)
        except RecordError as error:
            raise RefusedError(error.code, error.message) from error


def _review(record: Record, seat: int, think: "Think") -> Review:
    from .coach.review import review

    if seat not in range(record.seats):
        raise RefusedError("no_such_seat", f"This match's seats are 0 to {record.seats - 1}.")
    return Review(plays=review(record, seat, think))
