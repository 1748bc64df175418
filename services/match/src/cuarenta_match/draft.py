"""One match's share of a batch: decided in memory, with nothing yet stored or said."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final, TypeAlias

from cuarenta_contracts.commands import PlayerCommand, Seating, WakeMatch
from cuarenta_contracts.topics import RESULTS, TURNS, UPDATES
from cuarenta_rules import Refusal
from cuarenta_runtime.bus import Outgoing

from .admission import Admission
from .cache import Cached
from .decisions import NOT_FOUND, Decision, decide, time_out
from .match import Commit, Match, apply
from .outputs import refusal_of, result_of, turn_of, update_of
from .settings import MatchSettings
from .store import Change, Log
from .timing import IdleClock, wait_of

Asked: TypeAlias = tuple[PlayerCommand | WakeMatch, int]
"""A command, and the partition that it came by."""

_REFUSALS_KEPT: Final = 1000
_UNREADABLE: Final = Refusal("unavailable", "This match can't be loaded just now.")


class NeedsLogError(Exception):
    """The cache isn't enough for this answer."""


@dataclass(frozen=True, slots=True)
class Circumstances:
    """All that a decision depends on besides the match and the command."""

    now: float
    settings: MatchSettings
    idle_clock: IdleClock
    admission: Admission
    new_seed: Callable[[], str]


class Draft:
    """A draft from the cache may only append: if the cache was behind, the append then fails.

    Any other answer (a refusal, a repeat's) would go out unchecked, and so needs the log.
    """

    def __init__(self, match_id: str, basis: Cached | Log, around: Circumstances) -> None:
        self._id, self._around = match_id, around
        self._log = basis if isinstance(basis, Log) else None
        self.refused_before = tuple(basis.refusals) if isinstance(basis, Log) else basis.refused
        self.change = Change(basis.match, basis.match)
        self.messages: list[Outgoing] = []  # For when the change is stored.

    def take(self, asked: Sequence[Asked]) -> "Draft":
        for command, partition in asked:
            if isinstance(command, WakeMatch):
                self._wake(command, partition)
            elif self._is_repeat(command.id):
                self._answer_again(command)
            elif command.deadline is None or command.deadline >= self._around.now:
                self._answer(command, self._decide(command))
        return self

    def _is_repeat(self, command_id: str) -> bool:
        if command_id in self.refused_before or command_id in self.change.refusals:
            return True
        return self.change.after is not None and self.change.after.has_command(command_id)

    def _decide(self, command: PlayerCommand) -> Decision:
        if self._log and self._log.fault:
            return _UNREADABLE
        match = self.change.after
        decision = decide(match, command, self._around.new_seed)
        if isinstance(command, Seating) and not isinstance(decision, Refusal):
            self._whole_log()
            return self._around.admission.admit(command, is_new=match is None) or decision
        return decision

    def _answer(self, command: PlayerCommand | WakeMatch, decision: Decision) -> None:
        match = self.change.after
        if not isinstance(decision, Refusal):
            commit = Commit(match.seq + 1 if match else 1, command.id, self._around.now, decision)
            self.change.after = match = apply(self._id, match, commit)
            self.change.commits.append(commit)
            self._announce(match, command.id, [commit])
            return
        log = self._whole_log()
        remember = command.keyed and match and decision is not NOT_FOUND
        if remember and len(log.refusals) + len(self.change.refusals) < _REFUSALS_KEPT:
            self.change.refusals[command.id] = decision
        self._refuse(command.id, decision)

    def _answer_again(self, command: PlayerCommand) -> None:
        """The first answer may have been lost, and whatever was to follow it.

        Once nobody waits for it and the match has moved on, it would only slow a replay down.
        """
        awaited = command.deadline is not None and command.deadline >= self._around.now
        match = self.change.after
        if match is None or not (awaited or match.ends_with_command(command.id)):
            return  # The cache will do for this: if it has moved on, so has the log.
        log = self._whole_log()
        if refusal := (log.refusals | self.change.refusals).get(command.id):
            self._refuse(command.id, refusal)
        else:
            commits = log.commits + self.change.commits
            first = [commit.command_id for commit in commits].index(command.id)
            self._announce(match, command.id, commits[first:])

    def _wake(self, command: WakeMatch, partition: int) -> None:
        match, around = self.change.after, self._around
        if match is None or match.seq != command.seq:
            self._whole_log()
            return
        wait = wait_of(match, around.settings)
        if wait is None or wait.awaiting != "player":
            # A rival's answer to a turn that has passed is refused, so the cache will do.
            self._ask_what_follows(match, command.id)
        elif wait.due_at <= around.now and (
            match.status == "waiting"
            or around.idle_clock.reachable_for(partition, around.now)
            >= around.settings.idle_seconds
        ):
            self._answer(command, time_out(match))

    def _announce(self, match: Match, command_id: str, commits: list[Commit]) -> None:
        update = update_of(match, command_id, commits, self._around.settings)
        self.messages.append(Outgoing(UPDATES, self._id, update))
        self._ask_what_follows(match, command_id)

    def _ask_what_follows(self, match: Match, command_id: str) -> None:
        if match.rival_on_turn:
            self.messages.append(Outgoing(TURNS, self._id, turn_of(match, command_id)))
        elif match.over and match.counts_for_season:
            self.messages.append(Outgoing(RESULTS, self._id, result_of(match, command_id)))

    def _refuse(self, command_id: str, refusal: Refusal) -> None:
        self.messages.append(Outgoing(UPDATES, self._id, refusal_of(self._id, command_id, refusal)))

    def _whole_log(self) -> Log:
        if self._log is None:
            raise NeedsLogError
        return self._log
