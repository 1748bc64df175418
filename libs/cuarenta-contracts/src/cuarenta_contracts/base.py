"""What all messages have in common."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

Id: TypeAlias = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Instant: TypeAlias = Annotated[float, Field(description="Seconds since 1970, UTC", ge=0, lt=1e11)]
Json: TypeAlias = dict[str, Any]


class Model(BaseModel):
    """Unknown fields are ignored, so that a newer replica may add some."""

    # A failed validation is logged, and its input may hold somebody's hand.
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)


class Message(Model):
    """Something sent on a topic. `v` rises only with a change that older readers can't ignore."""

    v: Literal[1] = 1


class Occupant(Model):
    """Whoever holds a seat. A player's `id` is opaque: only the gateway knows names."""

    id: Id
    kind: Literal["account", "guest", "rival"]


class Problem(Model):
    """Why something was refused. `code` is one of the public API's."""

    code: str
    message: str


class RefusedError(Exception):
    """A request that was understood and turned down; asking again won't help."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code, self.message = code, message


class UnavailableError(Exception):
    """Something didn't answer. The outcome is unknown, and asking again is safe."""
