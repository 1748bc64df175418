"""A match as one seat may see it: the rules' view of its game, and what a match adds to that."""

from typing import Annotated, Literal, NotRequired, TypeAlias

from msgspec import Meta

import cuarenta_rules as rules

from .base import Instant, Model
from .outcomes import Outcome

Status: TypeAlias = Literal["waiting", "cutting", "playing", "finished", "abandoned"]


class View(rules.View):
    """What one seat may know of a match. docs/api.md explains the fields."""

    id: str
    seq: int
    # A match has two more than its game, since it may wait for players or for a cut.
    status: Annotated[Status, Meta(extra_json_schema={"type": "string"})]  # type: ignore[misc]
    host: Annotated[int, Meta(description="The seat of the player who started the match")]
    rival: str | None
    to_cut: list[int]
    commitment: str
    kept: bool
    invite: str | None
    deadline: Instant | None
    season_points: int | None
    tally: Annotated[
        list[int] | None,
        Meta(description="Each side's wins over the rematches, this one too; null in temporada"),
    ]
    outcome: Annotated[
        Outcome | None, Meta(description="How it ended; null while it is live for this reader")
    ]
    absent: Annotated[
        list[int],
        Meta(description="The seats that have not turned up, while it waits or after a `no_show`"),
    ]
    paused: Annotated[
        bool, Meta(description="Whether its tournament's organiser has stopped its clock")
    ]
    rated: Annotated[bool, Meta(description="Whether its result moves its players' ratings")]
    counts: NotRequired[
        Annotated[bool | None, Meta(description="Whether its result goes to the season")]
    ]
    challenge: NotRequired[
        Annotated[bool, Meta(description="Its invite was for one account alone")]
    ]
    declined: NotRequired[Annotated[bool, Meta(description="That account has turned it down")]]
    strangers: NotRequired[
        Annotated[bool, Meta(description="Its players asked to play with anybody")]
    ]
    tournament: NotRequired[
        Annotated[str | None, Meta(description="The tournament that it is part of")]
    ]
    reserve: NotRequired[
        Annotated[
            list[float] | None,
            Meta(description="By seat, where turns are timed: the seconds left as this turn began"),
        ]
    ]


class PublicView(View):
    """What a spectator may know of a match: a view with no seat, and so no hand or legal play."""

    seat: None  # type: ignore[misc]


class Progress(Model):
    """The few fields that a gateway decodes of a view. It passes on the view's bytes unread."""

    seq: int
    status: Status
    seat: int
    turn: int | None
    rival: str | None
    to_cut: list[int]
    held: list[int]
    absent: list[int]
    strangers: bool = False

    @property
    def over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def must_act(self) -> bool:
        """Whether the match waits for this seat to play or to cut."""
        return self.turn == self.seat or (self.status == "cutting" and self.seat in self.to_cut)
