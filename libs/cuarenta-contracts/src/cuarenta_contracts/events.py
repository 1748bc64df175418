"""The public events: every event of the log, as somebody with no seat may see it.

A field is public only if it is listed here. The relay publishes no other, so a field that is
added to a stored event stays private until somebody adds it to its model too.
"""

from datetime import UTC, datetime
from typing import Annotated, Final, Generic, Literal, NotRequired, TypeAlias, TypeVar, get_args

from pydantic import (
    AwareDatetime,
    BaseModel,
    Field,
    PlainSerializer,
    ValidationError,
    field_validator,
)
from typing_extensions import TypedDict

from cuarenta_rules import AbandonReason, AwardKind
from cuarenta_rules.events import AwardRefusal

from .wire import Content, MalformedError

PlayerId: TypeAlias = Annotated[
    str, Field(description="The opaque id of the player in `seat`, or the rival's id")
]


def _is_absent(value: object) -> bool:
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
    took_over_from: Leaver | None = Field(None, exclude_if=_is_absent)


class Play(TypedDict):
    card: str
    take: list[str]


class Record(TypedDict):
    """The decks and plays of a whole match, as `cuarenta_rules.parse_record` reads them."""

    format: int
    ruleset: str
    seats: NotRequired[int]
    dealer: int
    start: list[int]
    decks: list[list[str]]
    plays: list[Play]
    abandoned: NotRequired[int]
    seed: str
    cut: str
    commitment: str


class EventData(BaseModel):
    seq: int = Field(description="1, 2, 3 and so on within the match, with no gap")


class MatchStarted(EventData):
    """Always the first. `rival` is null unless one was named for a table of two."""

    type: Literal["match_started"]
    ruleset: str
    commitment: str
    rival: str | None
    cut: bool
    seats: int = 2
    strangers: bool = Field(False, description="Its players asked to play with anybody")
    tournament: str | None = Field(None, description="The id of the tournament that it is part of")


class PlayerJoined(EventData):
    """A person has taken a free seat."""

    type: Literal["player_joined"]
    seat: int
    player: PlayerId


class RivalSeated(EventData):
    """The host has given a free seat to a rival."""

    type: Literal["rival_seated"]
    seat: int
    rival: str
    player: PlayerId


class PlayerLeft(EventData):
    """A person has left a table of four. `rival` plays on there; if null, the seat is free."""

    type: Literal["player_left"]
    seat: int
    reason: AbandonReason
    rival: str | None
    player: PlayerId


class DeckCut(EventData):
    """`text` is whatever the player sent: treat it as text."""

    type: Literal["deck_cut"]
    seat: int
    text: str
    player: PlayerId


class ReserveUsed(EventData):
    """The play just before took longer than a turn, and so `seconds` of its seat's reserve."""

    type: Literal["reserve_used"]
    seat: int
    seconds: float
    player: PlayerId


class DealerDrawn(EventData):
    """The seat that deals the first deck."""

    type: Literal["dealer_drawn"]
    dealer: int


class CardsDealt(EventData):
    """`held` and `stock` count cards. `deck` and `deal` count from 0."""

    type: Literal["cards_dealt"]
    dealer: int
    deck: int
    deal: int
    hand: list[str] = Field(max_length=0, description="The reader's hand, and so empty")
    held: list[int]
    stock: int


class CardPlayed(EventData):
    """With an empty `take` the card stays on the table."""

    type: Literal["card_played"]
    seat: int
    card: str
    take: list[str]
    player: PlayerId


class Award(EventData):
    """`points` is its full worth, granted or not. `score` is its side's afterwards."""

    type: Literal["award"]
    seat: int
    kind: AwardKind
    points: int
    granted: bool
    score: int
    reason: AwardRefusal | None = None
    player: PlayerId


class DeckEnded(EventData):
    """The deck is played out: `cleared` goes to nobody, and the sides' `piles` are counted."""

    type: Literal["deck_ended"]
    cleared: list[str]
    piles: list[int]


class MuerteSubita(EventData):
    """Both sides had mesa: all cards are gathered with no count."""

    type: Literal["muerte_subita"]


class MatchEnded(EventData):
    """What both kinds of last event carry, if the match is kept."""

    record: Record | None = Field(None, exclude_if=_is_absent)
    players: list[Player] | None = Field(None, exclude_if=_is_absent, description="By seat")
    strangers: bool | None = Field(None, exclude_if=_is_absent, description="Only if it is true")
    tournament: str | None = Field(None, exclude_if=_is_absent, description="Only if it has one")


class MatchFinished(MatchEnded):
    """A last event. That of a kept match has `record` and `players`."""

    type: Literal["match_finished"]
    winner: int = Field(description="A side: the seats whose number, modulo 2, is this")
    scores: list[int] = Field(description="By side")
    zapatero: bool


class MatchAbandoned(MatchEnded):
    """A last event. That of a kept match has `record` and `players`."""

    type: Literal["match_abandoned"]
    seat: int
    reason: AbandonReason
    player: PlayerId


KnownData: TypeAlias = (
    MatchStarted
    | PlayerJoined
    | RivalSeated
    | PlayerLeft
    | DeckCut
    | ReserveUsed
    | DealerDrawn
    | CardsDealt
    | CardPlayed
    | Award
    | DeckEnded
    | MuerteSubita
    | MatchFinished
    | MatchAbandoned
)

SOURCE: Final = "cuarenta/match"
TYPE_PREFIX: Final = "cuarenta."


def type_of(model: type[EventData]) -> str:
    """The `type` of the CloudEvent that carries `model`, such as `cuarenta.award`."""
    return f"{TYPE_PREFIX}{get_args(model.model_fields['type'].annotation)[0]}"


MODELS: Final[dict[str, type[EventData]]] = {type_of(each): each for each in get_args(KnownData)}


class UnknownData(EventData):
    """An event that a later release has added. Pass over it."""

    type: str

    @field_validator("type")
    @classmethod
    def _is_unknown(cls, name: str) -> str:
        if TYPE_PREFIX + name in MODELS:
            raise ValueError(f"a {name} event must have that event's fields")
        return name


D = TypeVar("D", bound=EventData, covariant=True)


def to_milliseconds(instant: datetime) -> str:
    return instant.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class CloudEvent(BaseModel, Generic[D]):
    """A CloudEvents 1.0 event, in structured JSON."""

    specversion: Literal["1.0"] = "1.0"
    id: str = Field(description="`<match>:<seq>`. A repeat has the same one.")
    source: str = SOURCE
    type: str
    subject: str = Field(description="The match's id")
    time: Annotated[AwareDatetime, PlainSerializer(to_milliseconds, when_used="json")]
    datacontenttype: str = "application/json"
    data: D
    cursor: str | None = Field(
        None, exclude_if=_is_absent, description="Its place in the feed. Only the history has it."
    )


Event: TypeAlias = CloudEvent[
    Annotated[
        Annotated[KnownData, Field(discriminator="type")] | UnknownData,
        Field(union_mode="left_to_right"),
    ]
]
"""Any public event. Tell them apart by the class of `data`."""


def read_event(content: Content) -> Event:
    """It raises `MalformedError`, as the other topics' decoders do."""
    try:
        return Event.model_validate_json(bytes(content))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(str(step) for step in fault["loc"] if "[" not in str(step))
        raise MalformedError(f"{place or 'message'}: {fault['msg']:.300}") from None
