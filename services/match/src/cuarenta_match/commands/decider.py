"""The domain's decision with the checks around it: repeats, deadlines, admission and timers."""

from collections.abc import Callable
from typing import Final

from cuarenta_contracts.commands import (
    MatchCommand,
    PlayCard,
    PlayerCommand,
    Seating,
    SeatPlayers,
    WakeMatch,
)
from cuarenta_rules import Refusal

from ..domain.decisions import NOT_FOUND, Decision, charge_reserve, decide, time_out
from ..domain.events import TimeControl
from ..domain.match import Match
from ..log.streams import Change
from .admission import Admission
from .idle_clock import IdleClock
from .replies import Accepted, Refused, Repeated, Reply, TimeLeft, TurnOverdue

_REFUSALS_KEPT: Final = 1000
_UNREADABLE: Final = Refusal("unavailable", "This match can't be loaded just now.")


class Decider:
    """It adds what it decides to a `Change`, and stores and sends nothing."""

    def __init__(
        self,
        admission: Admission,
        idle_clock: IdleClock,
        new_seed: Callable[[], str],
        time_control: TimeControl,
    ) -> None:
        self._admission, self._idle_clock = admission, idle_clock
        self._new_seed, self._time_control = new_seed, time_control

    def decide(
        self, change: Change, command: PlayerCommand | WakeMatch, now: float
    ) -> Reply | None:
        if isinstance(command, WakeMatch):
            return self._check_timer(change, command, now)
        if change.has_answered(command.id):
            return _answer_again(change, command, now)
        if command.deadline is not None and command.deadline < now:
            return None  # Its sender has been told 503, and must not see it take effect after all.
        if change.stream.fault:
            return Refused(command.match_id, command.id, _UNREADABLE)
        return _record(change, command, self._decision_on(change.match, command), now)

    def _decision_on(self, match: Match | None, command: PlayerCommand) -> Decision:
        decision = decide(match, command, self._new_seed, self._time_control)
        if isinstance(decision, Refusal):
            return decision
        if match and match.reserve and isinstance(command, PlayCard):
            return charge_reserve(match, decision, self._idle_clock.seconds_taken(match))
        if isinstance(command, Seating | SeatPlayers):
            return self._admission.admit(command, is_new=match is None) or decision
        return decision

    def _check_timer(self, change: Change, command: WakeMatch, now: float) -> Reply | None:
        match = change.match
        if match is None or match.seq != command.seq:
            return None  # A play has overtaken it.
        if match.rival_on_turn:
            return TurnOverdue(match, command.id)
        if self._idle_clock.is_up(match):
            return _record(change, command, time_out(match), now)
        deadline = self._idle_clock.deadline(match)
        return None if deadline is None else TimeLeft(match, deadline)


def _answer_again(change: Change, command: MatchCommand, now: float) -> Reply | None:
    """Once nobody waits for the answer and the match has moved on, it would only be noise."""
    awaited = command.deadline is not None and command.deadline >= now
    if not (awaited or (change.last_commit and change.last_commit.command_id == command.id)):
        return None
    if refusal := change.stream.refused.get(command.id) or change.refusals.get(command.id):
        return Refused(command.match_id, command.id, refusal)
    return Repeated(command.match_id, command.id)


def _record(change: Change, command: MatchCommand, decision: Decision, now: float) -> Reply:
    if not isinstance(decision, Refusal):
        return Accepted(*change.accept(command.id, now, decision))
    change.has_refused = True
    remember = command.keyed and change.match and decision is not NOT_FOUND
    if remember and len(change.stream.refused) + len(change.refusals) < _REFUSALS_KEPT:
        change.refusals[command.id] = decision
    return Refused(command.match_id, command.id, decision)
