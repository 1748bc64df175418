"""Each account's first answers. A streak is worked out from them, and is not stored."""

from collections.abc import Mapping
from datetime import date

from sqlalchemy import select

from cuarenta_contracts.base import Json
from cuarenta_rules import LegalPlay
from cuarenta_runtime.database import Database
from cuarenta_runtime.service import Clock

from ..accounts.sessions import unauthorized
from ..accounts.tables import accounts
from .days import ONE_DAY
from .tables import puzzle_answers


class Streaks:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def note(self, player: str, day: date, play: LegalPlay, correct: bool) -> None:
        """The table's key keeps the first answer, whichever gateways take the others."""
        row = {
            "player": player,
            "puzzle": day.isoformat(),
            "card": play["card"],
            "take": " ".join(play["take"]),
            "correct": correct,
            "answered_at": self._clock(),
        }
        # The account is locked, or a deletion at this instant would leave the answer behind.
        account = select(accounts.c.id).where(accounts.c.id == player).with_for_update()
        async with self._database.write() as connection:
            if await connection.scalar(account) is None:
                raise unauthorized()
            keep_first = self._database.upsert(puzzle_answers).on_conflict_do_nothing()
            await connection.execute(keep_first, row)

    async def has_answered(self, player: str, day: date) -> bool:
        row = puzzle_answers.c
        own = select(row.correct).where(row.player == player, row.puzzle == day.isoformat())
        async with self._database.read() as connection:
            return await connection.scalar(own) is not None

    async def of(self, player: str, today: date) -> Json:
        answers = await answers_of(self._database, player)
        results = {date.fromisoformat(each["puzzle"]): each["correct"] for each in answers}
        current, longest = streaks_in(results, today)
        todays = [each for each in answers if each["puzzle"] == today.isoformat()]
        return {"days": current, "longest": longest, "today": todays[0] if todays else None}


async def answers_of(database: Database, player: str) -> list[Json]:
    """The earliest first."""
    row = puzzle_answers.c
    shown = select(row.puzzle, row.card, row.take, row.correct, row.answered_at)
    async with database.read() as connection:
        found = await connection.execute(shown.where(row.player == player).order_by(row.puzzle))
        return [{**answer, "take": answer["take"].split()} for answer in found.mappings()]


def streaks_in(results: Mapping[date, bool], today: date) -> tuple[int, int]:
    """The current run of days with a right first answer, and the longest.

    A day that is still to be answered breaks no run.
    """
    runs: dict[date, int] = {}
    for day in sorted(results):
        runs[day] = runs.get(day - ONE_DAY, 0) + 1 if results[day] else 0
    return runs.get(today, runs.get(today - ONE_DAY, 0)), max(runs.values(), default=0)
