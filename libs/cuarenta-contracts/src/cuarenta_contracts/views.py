"""A match as one seat may see it. This is the view's one definition, for match and the API."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from cuarenta_rules import LegalPlay

from .base import Instant, Model

Status: TypeAlias = Literal["waiting", "cutting", "playing", "finished", "abandoned"]


class _HowPaired(Model, kw_only=True):
    strangers: Annotated[bool, Meta(description="Its players asked to play with anybody")] = False


class Progress(_HowPaired):
    """Where a match stands for a seat: all that a gateway reads of the view that it passes on."""

    seq: int
    status: Annotated[Status, Meta(extra_json_schema={"type": "string"})]
    seat: int
    turn: int | None
    rival: str | None
    to_cut: list[int]
    held: list[int]

    @property
    def over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def must_act(self) -> bool:
        """Whether the match waits for this seat to play or to cut."""
        return self.turn == self.seat or (self.status == "cutting" and self.seat in self.to_cut)


class View(Progress):
    """What one seat may know of a match. docs/api.md explains the fields."""

    id: str
    ruleset: str
    host: Annotated[int, Meta(description="The seat of the player who started the match")]
    dealer: int | None
    scores: list[int]
    winner: int | None
    zapatero: bool
    abandoned: int | None
    muerte_subita: bool
    hand: list[str]
    table: list[str]
    last: str | None
    piles: list[int]
    stock: int
    legal: list[LegalPlay]
    commitment: str
    kept: bool
    invite: str | None
    deadline: Instant | None
    season_points: int | None
    tally: Annotated[
        list[int] | None,
        Meta(description="Each side's wins over the rematches, this one too; null in temporada"),
    ]
    counts: Annotated[bool | None, Meta(description="Whether its result goes to the season")] = None
    tournament: Annotated[str | None, Meta(description="The tournament that it is part of")] = None
    reserve: Annotated[
        list[float] | None,
        Meta(description="By seat, where turns are timed: the seconds left as this turn began"),
    ] = None


class PublicView(View):
    """What a spectator may know of a match: a view with no seat, and so no hand or legal play."""

    seat: None  # type: ignore[assignment]
