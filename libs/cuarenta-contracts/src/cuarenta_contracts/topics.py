"""The topics, and what each carries."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from types import UnionType
from typing import Final, Generic, TypeVar, cast

from .announcements import AccountNews, DeadLetter, MatchResult, MatchUpdate, Presence, Turn
from .base import Message
from .commands import Command
from .wire import decoder_of

M = TypeVar("M", bound=Message)

_DAY: Final = 24


@dataclass(frozen=True, eq=False)
class Topic(Generic[M]):
    """`name` follows the deployment's prefix. A player is waiting on an `urgent` topic."""

    name: str
    messages: type[M] | UnionType
    summary: str
    urgent: bool = False
    partitioned: bool = True
    retention_hours: int = _DAY

    @cached_property
    def decode(self) -> Callable[[bytes], M]:
        return decoder_of(cast("type[M]", self.messages))


COMMANDS: Final = Topic[Command](
    "commands", Command, "To match, from every service; keyed by match", urgent=True
)
UPDATES: Final = Topic(
    "updates",
    MatchUpdate,
    "Play and score events, from match to every gateway; keyed by match",
    urgent=True,
)
TURNS: Final = Topic("turns", Turn, "From match to ai-rivals; keyed by match", urgent=True)
RESULTS: Final = Topic("results", MatchResult, "From match to season; keyed by match")
ACCOUNTS: Final = Topic[AccountNews](
    "accounts",
    AccountNews,
    "Revoked tokens and deletions, among the gateways and season; keyed by player",
    partitioned=False,
)
PRESENCE: Final = Topic(
    "presence",
    Presence,
    "Who is connected to a friend match, among the gateways; keyed by match",
    partitioned=False,
    retention_hours=1,
)
DEAD_LETTERS: Final = Topic(
    "dead-letters",
    DeadLetter,
    "Messages that could not be used, from every service; keyed by their topic",
    partitioned=False,
)

TOPICS: Final = (COMMANDS, UPDATES, TURNS, RESULTS, ACCOUNTS, PRESENCE, DEAD_LETTERS)
