"""How a command came out, and the messages that say so once it is stored."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct

from cuarenta_contracts.announcements import MatchUpdate
from cuarenta_contracts.base import Problem
from cuarenta_contracts.topics import TURNS, UPDATES
from cuarenta_rules import Refusal
from cuarenta_runtime.bus import Outgoing

from ..domain.match import Commit, Match
from ..log.streams import Log
from ..views import seat_updates, turn_of
from .idle_clock import IdleClock


class Accepted(Struct, frozen=True):
    match: Match
    commit: Commit


class Refused(Struct, frozen=True):
    match_id: str
    command_id: str
    refusal: Refusal


class Repeated(Struct, frozen=True):
    """It was accepted before, and that answer may have been lost."""

    match_id: str
    command_id: str


class TurnOverdue(Struct, frozen=True):
    """The rival hasn't played, so its turn or its answer may have been lost."""

    match: Match
    command_id: str


class TimeLeft(Struct, frozen=True):
    """The match was woken before its deadline, which an outage has put off. Nobody is told."""

    match: Match
    deadline: float


Reply: TypeAlias = Accepted | Refused | Repeated | TurnOverdue | TimeLeft
Askers: TypeAlias = Mapping[str, Sequence[str]]
"""By match, the gateways that sent a batch's commands."""


def messages_for(
    reply: Reply, logs: Mapping[str, Log], idle_clock: IdleClock, askers: Askers
) -> Iterator[Outgoing]:
    """`logs` has the matches of `Repeated` commands, whose events are sent again."""
    match reply:
        case Accepted():
            yield from _announce(reply.match, [reply.commit], idle_clock, askers)
        case Refused(match_id, command_id, refusal):
            problem = Problem(code=refusal.code, message=refusal.message)
            update = MatchUpdate(match_id=match_id, command_id=command_id, refusal=problem)
            yield Outgoing(UPDATES, match_id, update)
        case Repeated(match_id, command_id):
            log = logs[match_id]
            for first, commit in enumerate(log.commits):
                if log.match and commit.command_id == command_id:
                    yield from _announce(log.match, log.commits[first:], idle_clock, askers)
        case TurnOverdue(match, command_id):
            yield Outgoing(TURNS, match.id, turn_of(match, command_id))


def _announce(
    match: Match, commits: Sequence[Commit], idle_clock: IdleClock, askers: Askers
) -> Iterator[Outgoing]:
    command_id = commits[0].command_id
    seats = seat_updates(match, commits, idle_clock.deadline(match))
    update = MatchUpdate(match_id=match.id, command_id=command_id, seats=seats)
    yield Outgoing(UPDATES, match.id, update)
    if match.rival_on_turn:
        yield Outgoing(TURNS, match.id, turn_of(match, command_id))
