"""The API's JSON, typed. A newer server may add keys."""

from typing import Any, Literal, NamedTuple, NotRequired, TypeAlias, TypedDict

from .events import Event

Json: TypeAlias = dict[str, Any]


class Play(TypedDict):
    card: str
    take: list[str]


class Rival(TypedDict):
    id: str
    name: str
    level: int
    town: str
    line: dict[str, str]
    style: str
    rating: float | None


class View(TypedDict):
    id: str
    ruleset: str
    host: int
    seq: int
    status: Literal["waiting", "cutting", "playing", "finished", "abandoned"]
    seat: int
    turn: int | None
    dealer: int | None
    scores: list[int]
    winner: int | None
    zapatero: bool
    abandoned: int | None
    muerte_subita: bool
    hand: list[str]
    held: list[int]
    table: list[str]
    last: str | None
    piles: list[int]
    stock: int
    legal: list[Play]
    commitment: str
    rival: str | None
    kept: bool
    invite: str | None
    to_cut: list[int]
    deadline: float | None
    season_points: int | None
    tally: list[int] | None
    counts: NotRequired[bool | None]
    strangers: NotRequired[bool]
    tournament: NotRequired[str | None]
    reserve: NotRequired[list[float] | None]


class Update(NamedTuple):
    """What has happened since the last update, and the view after it."""

    events: list[Event]
    view: View
