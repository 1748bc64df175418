"""The topics, and what each carries."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from types import UnionType
from typing import Any, Final, Generic, TypeVar, cast

from .announcements import AccountNews, DeadLetter, Turn
from .commands import Command
from .events import Event, read_event
from .wire import decoder_of

M = TypeVar("M")

_DAY: Final = 24


@dataclass(frozen=True, eq=False)
class Topic(Generic[M]):
    """`name` follows the deployment's prefix. A player is waiting on an `urgent` topic.

    A `public` one is for anybody's consumer, and carries CloudEvents that hold no secret.
    """

    name: str
    messages: type[M] | UnionType
    summary: str
    urgent: bool = False
    partitioned: bool = True
    retention_hours: int = _DAY
    public: bool = False

    @cached_property
    def decode(self) -> Callable[[bytes], M]:
        if self.public:
            return cast("Callable[[bytes], M]", read_event)
        return decoder_of(cast("type[M]", self.messages))


COMMANDS: Final = Topic[Command](
    "commands",
    Command,
    "Rivals' plays and tournaments' commands, to match; keyed by match",
    urgent=True,
)
TURNS: Final = Topic("turns", Turn, "From match to ai-rivals; keyed by match", urgent=True)
ACCOUNTS: Final = Topic[AccountNews](
    "accounts",
    AccountNews,
    "Revoked tokens and deletions, among the gateways and season; keyed by player",
    partitioned=False,
)
DEAD_LETTERS: Final = Topic(
    "dead-letters",
    DeadLetter,
    "Messages that could not be used, from every service; keyed by their topic",
    partitioned=False,
)
EVENTS: Final = Topic(
    "events",
    Event,
    "Every stored event in its public form, from the relay to anybody; keyed by match",
    retention_hours=7 * _DAY,
    public=True,
)

TOPICS: Final[tuple[Topic[Any], ...]] = (COMMANDS, TURNS, ACCOUNTS, DEAD_LETTERS, EVENTS)
