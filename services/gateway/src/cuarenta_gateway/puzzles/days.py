"""Which puzzles are open. Season alone knows the zone, so it is asked when the day turns."""

from datetime import date, timedelta
from typing import Final, NamedTuple

from cuarenta_contracts import puzzles as p
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_runtime.queries import Peers
from cuarenta_runtime.service import Clock

ONE_DAY: Final = timedelta(days=1)
_GRACE_SECONDS: Final = 3600  # For whoever was still thinking at midnight.
_FRESH_SECONDS: Final = 60  # The operator may have set another zone, and restarted season alone.


class OpenPuzzle(NamedTuple):
    day: date
    counts: bool
    """Whether a first answer to it still goes into a streak."""


class Days:
    def __init__(self, peers: Peers, clock: Clock) -> None:
        self._peers, self._clock = peers, clock
        self._today: p.Day | None = None
        self._asked_at = 0.0
        self._shown: tuple[p.Day, p.Puzzle] | None = None

    async def today(self) -> p.Day:
        """Once it is known, it stays so until midnight even if season is away."""
        now, today = self._clock(), self._today
        if today is not None and not today.starts_at <= now < today.ends_at:
            today = None
        if today is None or now - self._asked_at > _FRESH_SECONDS:
            self._asked_at = now
            try:
                self._today = today = await self._peers.ask(p.DAY, p.DayQuestion(now))
            except UnavailableError:
                if today is None:
                    raise
        return today

    async def todays_puzzle(self) -> p.Puzzle:
        today = await self.today()
        if self._shown is None or self._shown[0] != today:
            self._shown = today, await self._peers.ask(p.PUZZLE, today)
        return self._shown[1]

    async def find(self, id: str) -> OpenPuzzle:
        """Today's or yesterday's, and so never one that is still to come."""
        today = await self.today()
        if id.strip() == today.date.isoformat():
            return OpenPuzzle(today.date, counts=True)
        if id.strip() == (yesterday := today.date - ONE_DAY).isoformat():
            return OpenPuzzle(yesterday, self._clock() < today.starts_at + _GRACE_SECONDS)
        open_ones = f"today's, {today.date}, and yesterday's"
        raise RefusedError("not_found", f"There is no such puzzle: only {open_ones} are open.")
