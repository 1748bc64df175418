"""One match's part of the log, as it is read and as it is about to be written."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from cuarenta_rules import Refusal
from cuarenta_runtime.logs import describe

from ..domain.events import Event
from ..domain.match import Commit, Match, apply
from . import codec


@dataclass(slots=True)
class Log:
    """A match's commits, and its state. `match` is `None` if there is none, or on a `fault`."""

    match: Match | None = None
    commits: list[Commit] = field(default_factory=list)
    fault: str | None = None
    is_newer: bool = False  # The fault may only be that a later release wrote it.

    def replay(self, row: Sequence[Any]) -> None:
        """Take in the match's next row of the `commits` table."""
        match_id, seq, format, command_id, at, events = row
        if self.fault:
            return
        try:
            commit = Commit(seq, command_id, at, codec.decode(format, events))
            self.match = apply(match_id, self.match, commit)
            self.commits.append(commit)
        except (codec.UnreadableError, LookupError, ValueError) as error:
            self.match, self.fault = None, f"seq {seq}: {describe(error)}"
            self.is_newer = isinstance(error, codec.NewerFormatError)


@dataclass(slots=True)
class Stream:
    """A match as it is stored: its state, and the commands that it has answered, by their ids."""

    id: str
    match: Match | None = None
    last_commit: Commit | None = None
    # Only its keys count. A set of as many ids takes 3 KB more for each live match.
    accepted: dict[str, None] = field(default_factory=dict)
    refused: dict[str, Refusal] = field(default_factory=dict)
    fault: str | None = None

    @classmethod
    def of(cls, id: str, log: Log) -> "Stream":
        if log.match is None:
            return cls(id, fault=log.fault)
        accepted = dict.fromkeys(commit.command_id for commit in log.commits)
        return cls(id, log.match, log.commits[-1], accepted)

    @property
    def version(self) -> int:
        """It rises with every write to the stream."""
        return (self.last_commit.seq if self.last_commit else 0) + len(self.refused)

    def extend(self, change: "Change") -> None:
        """Only once the change is stored."""
        self.match, self.last_commit = change.match, change.last_commit
        for commit in change.commits:
            self.accepted[commit.command_id] = None
        self.refused.update(change.refusals)


class Change:
    """What a batch of commands adds to a stream, and the state that it leads to."""

    def __init__(self, stream: Stream) -> None:
        self.stream, self.match, self.last_commit = stream, stream.match, stream.last_commit
        self.commits: list[Commit] = []
        self.refusals: dict[str, Refusal] = {}  # Only those that are to be remembered.
        self.has_refused = False

    def accept(self, command_id: str, at: float, events: tuple[Event, ...]) -> None:
        commit = Commit(self.match.seq + 1 if self.match else 1, command_id, at, events)
        self.match, self.last_commit = apply(self.stream.id, self.match, commit), commit
        self.commits.append(commit)

    def has_answered(self, command_id: str) -> bool:
        stream = self.stream
        if command_id in stream.accepted or command_id in stream.refused:
            return True
        return command_id in self.refusals or command_id in [c.command_id for c in self.commits]
