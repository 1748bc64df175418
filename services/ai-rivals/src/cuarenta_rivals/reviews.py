"""Answering reviews, one at a time on a thread of their own, which gives way to live turns."""

from functools import partial
from typing import TYPE_CHECKING, Final

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.queries import Review, ReviewQuestion
from cuarenta_rules import RecordError, parse_record

from .background import Background
from .warmup import Warmup

if TYPE_CHECKING:
    from .thinking import Think

MOST_WAITING: Final = 16


class Reviewer:
    def __init__(self, warmup: Warmup) -> None:
        self._warmup, self._background = warmup, Background("reviews", MOST_WAITING)

    async def answer(self, question: ReviewQuestion) -> Review:
        if (think := await self._warmup.engine()) is None:
            raise UnavailableError("the coach's engine is not loaded")
        return await self._background.run(partial(_review, question, think))


def _review(question: ReviewQuestion, think: "Think") -> Review:
    from .coach.review import review

    try:
        record = parse_record(question.record)
        if question.seat not in range(record.seats):
            raise RefusedError("no_such_seat", f"This match's seats are 0 to {record.seats - 1}.")
        return Review(plays=review(record, question.seat, think))
    except RecordError as error:
        raise RefusedError(error.code, error.message) from error
