"""What the feed adds to an event: its number, its player, and at the end the whole match."""

from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, Field

from .outcomes import Cause, Result
from .record import Record

PlayerId: TypeAlias = Annotated[
    str, Field(description="The opaque id of the player in `seat`, or the rival's id")
]


def is_absent(value: object) -> bool:
    return value is None


class Leaver(BaseModel):
    """A person who left a table of four, after `play` of its plays."""

    id: str
    kind: Literal["account", "guest"]
    play: int


class Player(BaseModel):
    """Whoever sat in a seat at the end. Only the gateway knows the name behind a person's `id`."""

    id: str
    kind: Literal["account", "guest", "rival"]
    took_over_from: Leaver | None = Field(None, exclude_if=is_absent)
    began_as_guest: bool | None = Field(
        None, exclude_if=is_absent, description="Only if the account was made during the match"
    )


class EventData(BaseModel):
    seq: int = Field(description="1, 2, 3 and so on within its subject, with no gap")


class MatchEnded(EventData):
    """What every kind of last event carries: its `cause`, and the rest if the match is kept."""

    cause: Cause | None = Field(
        None, exclude_if=is_absent, description="Only what 1.x left on the topic has none"
    )
    results: list[Result] | None = Field(None, exclude_if=is_absent, description="By seat")
    record: Record | None = Field(None, exclude_if=is_absent)
    players: list[Player] | None = Field(None, exclude_if=is_absent, description="By seat")
    strangers: bool | None = Field(None, exclude_if=is_absent, description="Only if it is true")
    tournament: str | None = Field(None, exclude_if=is_absent, description="Only if it has one")
