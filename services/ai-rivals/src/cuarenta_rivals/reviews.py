"""Answering reviews, one at a time on a thread of their own, which gives way to live turns."""

import asyncio
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, Final

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.queries import Review, ReviewQuestion
from cuarenta_rules import RecordError, parse_record

from .warmup import Warmup

if TYPE_CHECKING:
    from .thinking import Think

MOST_WAITING: Final = 16
_NICENESS: Final = 5  # More, and turns would wait on a thread that holds the GIL but can't run.


class Reviewer:
    def __init__(self, warmup: Warmup) -> None:
        self._warmup = warmup
        self._thread = ThreadPoolExecutor(1, "reviews", _give_way)
        self._waiting = 0

    async def answer(self, question: ReviewQuestion) -> Review:
        if self._waiting >= MOST_WAITING:
            raise UnavailableError("the coach has too many matches waiting")
        self._waiting += 1
        try:
            if (think := await self._warmup.engine()) is None:
                raise UnavailableError("the coach's engine is not loaded")
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._thread, _review, question, think)
        finally:
            self._waiting -= 1


def _give_way() -> None:
    if sys.platform == "linux":  # Elsewhere a thread has no niceness of its own.
        with suppress(OSError):
            thread = threading.get_native_id()
            niceness = os.getpriority(os.PRIO_PROCESS, thread) + _NICENESS
            os.setpriority(os.PRIO_PROCESS, thread, niceness)


def _review(question: ReviewQuestion, think: "Think") -> Review:
    from .coach.review import review

    try:
        record = parse_record(question.record)
        if question.seat not in range(record.seats):
            raise RefusedError("no_such_seat", f"This match's seats are 0 to {record.seats - 1}.")
        return Review(plays=review(record, question.seat, think))
    except RecordError as error:
        raise RefusedError(error.code, error.message) from error
