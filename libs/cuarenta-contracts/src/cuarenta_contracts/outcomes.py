"""How a match ended. Match's domain decides it, and every reader shows what it says."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict  # Pydantic needs this one before Python 3.12.

Cause: TypeAlias = Literal[
    "played", "left", "timed_out", "no_show", "ruling", "cancelled", "expired", "voided"
]
Result: TypeAlias = Literal["won", "lost", "abandoned", "none"]


class Outcome(TypedDict):
    """`winner` is the side that it counts for, if any. A spectator has no `result`."""

    cause: Cause
    winner: int | None
    result: Result | None
