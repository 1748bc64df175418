"""The domain's decision with the checks around it: repeats, deadlines, admission and timers."""

from collections.abc import Callable
from typing import Final

from cuarenta_contracts.commands import (
    Command,
    HandOverSeat,
    Intervention,
    MatchCommand,
    PlayCard,
    PlayerCommand,
    Seating,
    SeatPlayers,
    WakeMatch,
)
from cuarenta_rules import Refusal

from ..domain.decisions import NOT_FOUND, Decision, charge_reserve, decide, missed_sign_up, time_out
from ..domain.match import Match
from ..links.followers import Followers
from ..log.streams import Change
from ..settings import MatchSettings
from .admission import Admission
from .idle_clock import IdleClock
from .outages import LAPSED, UNREADABLE

_REFUSALS_KEPT: Final = 1000


class Decider:
    """It adds what it decides to a `Change`, and stores and sends nothing."""

    def __init__(
        self,
        admission: Admission,
        idle_clock: IdleClock,
        followers: Followers,
        new_seed: Callable[[], str],
        settings: MatchSettings,
    ) -> None:
        self._admission, self._idle_clock, self._followers = admission, idle_clock, followers
        self._new_seed, self._settings = new_seed, settings
        self._time_controls = {each: settings.time_control(each) for each in (False, True)}

    def decide(self, change: Change, command: Command, now: float) -> Refusal | None:
        """`None` if the command is accepted, now or when it came before."""
        if isinstance(command, WakeMatch):
            return self._check_timer(change, command, now)
        for id in (command.id, *command.aliases):
            if change.has_answered(id):
                return change.stream.refused.get(id) or change.refusals.get(id)
        if command.deadline is not None and command.deadline < now:
            return LAPSED  # Its sender may have been told 503 long ago.
        if change.stream.fault:
            return UNREADABLE
        if change.match and (signed_up := missed_sign_up(change.match, command)):
            change.accept(f"sign-up-{change.match.seq}", now, signed_up)
        return _record(change, command, self._decision_on(change.match, command), now)

    def _decision_on(self, match: Match | None, command: PlayerCommand | Intervention) -> Decision:
        in_a_tournament = isinstance(command, SeatPlayers) and command.tournament is not None
        decision = decide(match, command, self._new_seed, self._time_controls[in_a_tournament])
        if isinstance(decision, Refusal):
            return decision
        if match and match.reserve and isinstance(command, PlayCard):
            return charge_reserve(match, decision, self._idle_clock.seconds_taken(match))
        if isinstance(command, Seating | SeatPlayers):
            return self._admission.admit(command, is_new=match is None) or decision
        if match and isinstance(command, HandOverSeat):
            return self._refuse_unless_away(match, command.seat) or decision
        return decision

    def _refuse_unless_away(self, match: Match, seat: int) -> Refusal | None:
        """The seat's time must have run too, since a program may play with no socket at all."""
        seconds = self._settings.away_seconds
        has_stalled = self._idle_clock.seconds_taken(match) >= seconds
        if has_stalled and not self._followers.was_lately_connected(match.id, seat):
            return None
        wait = (
            f"A seat is handed over once it has been awaited for {seconds:g} s with no connection."
        )
        return Refusal("not_away", wait)

    def _check_timer(self, change: Change, command: WakeMatch, now: float) -> Refusal | None:
        """Time the player out, unless a play has overtaken the command."""
        match = change.match
        if match and match.seq == command.seq and self._idle_clock.is_up(match):
            return _record(change, command, time_out(match), now)
        return None


def _record(
    change: Change, command: MatchCommand, decision: Decision, now: float
) -> Refusal | None:
    if not isinstance(decision, Refusal):
        change.accept(command.id, now, decision)
        return None
    change.has_refused = True
    remember = command.keyed and change.match and decision is not NOT_FOUND
    if remember and len(change.stream.refused) + len(change.refusals) < _REFUSALS_KEPT:
        change.refusals[command.id] = decision
    return decision
