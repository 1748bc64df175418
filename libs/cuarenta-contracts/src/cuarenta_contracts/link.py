"""What a gateway and a replica of match say to each other on their link.

A gateway gives each request a `number`, and every frame that answers it carries the same one.
"""

from typing import TypeAlias

from msgspec import Raw, Struct

from cuarenta_rules import Refusal

from .base import OutageCause


class _Frame(Struct, array_like=True, tag=True):
    pass


class Execute(_Frame):
    """Decide a player's command. It is decoded apart, so that a bad one fails no other frame."""

    number: int
    command: Raw
    traceparent: str | None


class Read(_Frame):
    """Give a player's view, or with no `player` a spectator's, and the events past `after`."""

    number: int
    match_id: str
    player: str | None
    after: int | None


class Follow(_Frame):
    """Send an update whenever the match gets past `after`, for as long as the link lasts.

    A follower with a `seat` counts as connected there. One that `wants_presence` is told who is.
    """

    number: int
    match_id: str
    player: str | None
    after: int
    seat: int | None = None
    wants_presence: bool = False


class Unfollow(_Frame):
    number: int


class Heartbeat(_Frame):
    """The gateway could take plays at `at`. Players' time runs only while these arrive."""

    at: float


class Claim(_Frame):
    """The partitions, out of `count`, that Kafka gave to the sender `age` seconds ago.

    It is an age and not a time, so that claims compare rightly whatever the replicas' clocks say.
    """

    partitions: frozenset[int]
    count: int
    age: float


class Update(_Frame):
    """Some events and the view after the last of them, which the gateway passes on as they are."""

    number: int
    events: list[Raw]
    view: Raw


class Refused(_Frame):
    number: int
    refusal: Refusal
    cause: OutageCause = "other"


class Unavailable(_Frame):
    """The request could not be served just now, and its outcome is unknown."""

    number: int
    reason: str
    cause: OutageCause = "match"


class RivalUnavailable(_Frame):
    """The followed match waits for a rival whose play is long overdue."""

    number: int


class Presence(_Frame):
    """The seats of the followed match that are connected, through any gateway."""

    number: int
    seats: frozenset[int]


ToMatch: TypeAlias = Execute | Read | Follow | Unfollow | Heartbeat
Answer: TypeAlias = Update | Refused | Unavailable | RivalUnavailable | Presence
ToGateway: TypeAlias = Claim | Answer
