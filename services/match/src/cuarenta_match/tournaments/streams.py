"""One tournament's part of the log: its stream's id, its stored events and what they fold to."""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from msgspec import MsgspecError, json, to_builtins

from cuarenta_contracts.base import UnavailableError
from cuarenta_eventsourcing.store import NewCommit, StoredCommit

from ..log.stream_ids import TOURNAMENT_PREFIX
from .domain.events import Event
from .domain.evolution import fold
from .domain.state import State

FORMAT: Final = 1

_read_events: Final = json.Decoder(list[Event]).decode


class UnreadableError(UnavailableError):
    """The stream is damaged, or a later release wrote it."""


class Stream(NamedTuple):
    """A tournament as it is stored: its state, and the ids of the commands that made it."""

    state: State
    created_at: float
    changed_at: float
    command_ids: frozenset[str]


def stream_id(tournament: str) -> str:
    return TOURNAMENT_PREFIX + tournament


def new_commit(command_id: str, at: float, events: Sequence[Event]) -> NewCommit:
    return NewCommit(FORMAT, command_id, at, to_builtins(events))


def extended(
    id: str, stream: Stream | None, command_id: str, at: float, events: Sequence[Event]
) -> Stream:
    """The stream with one more commit."""
    state = fold(id, stream.state if stream else None, events, at)
    if state is None:
        raise ValueError("its first commit is empty")
    if stream is None:
        return Stream(state, at, at, frozenset([command_id]))
    return Stream(state, stream.created_at, at, stream.command_ids | {command_id})


def replay(id: str, stream: Stream | None, commits: Iterable[StoredCommit]) -> Stream | None:
    """Take in the commits that follow `stream`. It raises `UnreadableError`."""
    for commit in commits:
        try:
            if commit.format != FORMAT:
                raise ValueError(f"format {commit.format} is newer than this release")
            if commit.seq != (due := stream.state.seq + 1 if stream else 1):
                raise ValueError(f"seq {due} is missing")
            stream = extended(id, stream, commit.command_id, commit.at, _read_events(commit.events))
        except (MsgspecError, LookupError, ValueError) as error:
            cause = f"seq {commit.seq}: {error}"
            raise UnreadableError(
                f"tournament {id} can't be loaded: {cause}", "unreadable"
            ) from None
    return stream
