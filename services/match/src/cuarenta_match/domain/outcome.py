"""How a match ended, and what that is worth to each seat. Nothing else decides it."""

from collections.abc import Collection
from typing import assert_never

from msgspec import Struct

import cuarenta_rules as rules
from cuarenta_contracts.outcomes import Cause, Outcome, Result

from .events import LastEvent, MatchStopped


class Ending(Struct, frozen=True):
    """`winner` is a side. `at_fault` has the seats that left, ran out of time or never came.

    A match with no `winner` counts for nothing, unless a seat is at fault: that is how it ends for
    a person who leaves a table that goes on without them.
    """

    cause: Cause
    winner: int | None = None
    at_fault: tuple[int, ...] = ()

    def result_of(self, seat: int) -> Result:
        if seat in self.at_fault:
            return "abandoned"
        if self.winner is None:
            return "none"
        return "won" if rules.side_of(seat) == self.winner else "lost"

    def outcome_for(self, seat: int | None) -> Outcome:
        """`None` is a spectator."""
        result = None if seat is None else self.result_of(seat)
        return {"cause": self.cause, "winner": self.winner, "result": result}


def ending_by(event: LastEvent, is_binding: bool) -> Ending:
    """Until a match `is_binding`, its players may call it off at no cost."""
    match event:
        case rules.MatchFinished():
            return Ending("played", event.winner)
        case rules.MatchAbandoned(reason="expired"):
            return Ending("expired")
        case rules.MatchAbandoned() if not is_binding:
            return Ending("cancelled")
        case rules.MatchAbandoned():
            return Ending(_cause_of(event.reason), side_that_stayed([event.seat]), (event.seat,))
        case MatchStopped():
            return Ending(event.reason, event.winner, () if event.winner is None else event.absent)
        case _:
            assert_never(event)


def ending_for_leaver(seat: int, reason: rules.AbandonReason, was_dealt: bool) -> Ending:
    """For a person who left a table that went on. Before the deal, that costs nothing."""
    return Ending(_cause_of(reason), None, (seat,) if was_dealt else ())


def side_that_stayed(gone: Collection[int]) -> int | None:
    """The side that wins by forfeit, or `None` if each side has a seat among those `gone`."""
    stayed = {0, 1} - {rules.side_of(seat) for seat in gone}
    return stayed.pop() if len(stayed) == 1 else None


def _cause_of(reason: rules.AbandonReason) -> Cause:
    return "timed_out" if reason == "idle" else "left"
