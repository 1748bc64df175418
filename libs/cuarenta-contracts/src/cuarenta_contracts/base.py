"""What all messages have in common."""

from typing import Annotated, Any, Final, Literal, TypeAlias, get_args

from msgspec import Meta, Raw, Struct

Id: TypeAlias = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}$(?!\n)")]
Instant: TypeAlias = Annotated[float, Meta(description="Seconds since 1970, UTC", ge=0, lt=1e11)]
OccupantKind: TypeAlias = Literal["account", "guest", "rival"]
Json: TypeAlias = dict[str, Any]
Encoded: TypeAlias = Annotated[Raw, Meta(extra_json_schema={"type": "object"})]
"""A JSON object that its reader passes on as the bytes that came."""
OutageCause: TypeAlias = Literal[
    "maintenance",
    "database",
    "kafka",
    "unreadable",
    "overload",
    "timeout",
    "stopping",
    "ai-rivals",
    "season",
    "match",
    "other",
]
"""Why a request gets 503, for the operator. It is named where the error is raised."""
OUTAGE_CAUSES: Final[tuple[OutageCause, ...]] = get_args(OutageCause)


class Model(Struct):
    """Checked as it is decoded. Unknown fields are ignored."""


class Message(Model, kw_only=True, tag_field="type"):
    """Something that one service sends to another, told apart by its `type`."""


class Occupant(Struct, frozen=True):
    """Whoever holds a seat. A player's `id` is opaque: only the gateway knows names."""

    id: Id
    kind: OccupantKind


class RefusedError(Exception):
    """A request that was understood and turned down; asking again won't help.

    The codes `unavailable` and `maintenance` are the exceptions, and only they have a `cause`.
    """

    def __init__(self, code: str, message: str, cause: OutageCause = "other") -> None:
        super().__init__(message)
        self.code, self.message, self.cause = code, message, cause


class UnavailableError(Exception):
    """Something didn't answer. The outcome is unknown, and asking again is safe."""

    def __init__(self, reason: str, cause: OutageCause = "other") -> None:
        super().__init__(reason)
        self.cause = cause
