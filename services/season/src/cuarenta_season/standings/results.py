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


def _is_for_the_season(seat: AccountSeat) -> bool:
    """A match against a rival is stopped only by being voided, and is then in no table."""
    if seat.began_as_guest or isinstance(seat.event.data, MatchStopped):
        return False
    return seat.rival is not None and ruleset_of(seat.event).for_season


def _result_of(seat: AccountSeat) -> Result:
    event = seat.event
    about = (event.subject, seat.player, event.time.timestamp())
    try:
        state = replay_ending(event).state
        if (outcome := outcome_for(state, seat.seat)) is None:
            raise ContradictionError("a rival never leaves")
    except ContradictionError as error:
        claimed: Outcome = "abandoned"
        if isinstance(event.data, MatchFinished):
            claimed = "win" if event.data.winner == seat.seat else "loss"
        return Result(*about, claimed, set_aside=str(error))
    return Result(*about, outcome, season_points(outcome, state.ruleset))
