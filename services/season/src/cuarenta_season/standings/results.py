"""What an account's match against a rival earns."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from cuarenta_contracts.events import MatchFinished, MatchStopped
from cuarenta_rules import Outcome, outcome_for, season_points

from ..accounts import AccountSeat
from ..scoring import ContradictionError, replay_ending, ruleset_of


class Result(NamedTuple):
    """`set_aside` says why it earns nothing and isn't counted."""

    match_id: str
    player: str
    ended_at: float
    rival: str | None
    outcome: Outcome
    points: int = 0
    set_aside: str | None = None


async def results_of(seats: Iterable[AccountSeat]) -> list[Result]:
    results = []
    for seat in seats:
        if _is_for_the_season(seat):
            results.append(_result_of(seat))
            await asyncio.sleep(0)  # A replay takes milliseconds, and reads are waiting.
    return results


def results_as_told(seats: Iterable[AccountSeat]) -> list[Result]:
    """By the events' own word, with no replay: for an audit, which has held that to the rules."""
    return [
        Result(*_about(seat), told := _as_told(seat), season_points(told, ruleset_of(seat.event)))
        for seat in seats
        if _is_for_the_season(seat)
    ]


def _is_for_the_season(seat: AccountSeat) -> bool:
    """A match against a rival is stopped only by being voided, and is then in no table."""
    if seat.began_as_guest or isinstance(seat.event.data, MatchStopped):
        return False
    return seat.rival is not None and ruleset_of(seat.event).for_season


def _result_of(seat: AccountSeat) -> Result:
    try:
        state = replay_ending(seat.event).state
        if (outcome := outcome_for(state, seat.seat)) is None:
            raise ContradictionError("a rival never leaves")
    except ContradictionError as error:
        return Result(*_about(seat), _as_told(seat), set_aside=str(error))
    return Result(*_about(seat), outcome, season_points(outcome, state.ruleset))


def _about(seat: AccountSeat) -> tuple[str, str, float, str | None]:
    return seat.event.subject, seat.player, seat.event.time.timestamp(), seat.rival


def _as_told(seat: AccountSeat) -> Outcome:
    if isinstance(ending := seat.event.data, MatchFinished):
        return "win" if ending.winner == seat.seat else "loss"
    return "abandoned"
