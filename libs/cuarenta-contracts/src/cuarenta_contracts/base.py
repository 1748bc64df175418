"""What all messages have in common."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Raw, Struct

Id: TypeAlias = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}$(?!\n)")]
Instant: TypeAlias = Annotated[float, Meta(description="Seconds since 1970, UTC", ge=0, lt=1e11)]
OccupantKind: TypeAlias = Literal["account", "guest", "rival"]
Json: TypeAlias = dict[str, Any]
Encoded: TypeAlias = Annotated[Raw, Meta(extra_json_schema={"type": "object"})]
"""A JSON object that its reader passes on as the bytes that came."""


class Model(Struct):
    """Checked as it is decoded. Unknown fields are ignored."""


class Message(Model, kw_only=True, tag_field="type"):
    """Something that one service sends to another, told apart by its `type`."""


class Occupant(Struct, frozen=True):
    """Whoever holds a seat. A player's `id` is opaque: only the gateway knows names."""

    id: Id
    kind: OccupantKind


class RefusedError(Exception):
    """A request that was understood and turned down; asking again won't help."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code, self.message = code, message


class UnavailableError(Exception):
    """Something didn't answer. The outcome is unknown, and asking again is safe."""
