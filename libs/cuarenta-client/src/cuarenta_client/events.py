"""A match's events, told apart by `type`. A newer server may send other types: pass over them."""

from typing import Literal, TypeAlias, TypedDict

AwardKind: TypeAlias = Literal[
    "caida", "caida_de_ronda", "limpia", "ronda", "mesa", "carton", "dos_por_dar"
]


class Numbered(TypedDict):
    seq: int


class MatchStartedEvent(Numbered):
    type: Literal["match_started"]
    ruleset: str
    commitment: str
    rival: str | None
    cut: bool
    seats: int
    strangers: bool
    tournament: str | None


class PlayerJoinedEvent(Numbered):
    type: Literal["player_joined"]
    seat: int


class RivalSeatedEvent(Numbered):
    type: Literal["rival_seated"]
    seat: int
    rival: str


class PlayerLeftEvent(Numbered):
    type: Literal["player_left"]
    seat: int
    reason: Literal["left", "idle", "expired"]
    rival: str | None


class DeckCutEvent(Numbered):
    type: Literal["deck_cut"]
    seat: int
    text: str


class ReserveUsedEvent(Numbered):
    type: Literal["reserve_used"]
    seat: int
    seconds: float


class DealerDrawnEvent(Numbered):
    type: Literal["dealer_drawn"]
    dealer: int


class CardsDealtEvent(Numbered):
    type: Literal["cards_dealt"]
    dealer: int
    deck: int
    deal: int
    hand: list[str]
    held: list[int]
    stock: int


class CardPlayedEvent(Numbered):
    type: Literal["card_played"]
    seat: int
    card: str
    take: list[str]


class AwardEvent(Numbered):
    type: Literal["award"]
    seat: int
    kind: AwardKind
    points: int
    granted: bool
    score: int
    reason: Literal["no_juega", "over_target", "muerte_subita", "from_30"] | None


class DeckEndedEvent(Numbered):
    type: Literal["deck_ended"]
    cleared: list[str]
    piles: list[int]


class MuerteSubitaEvent(Numbered):
    type: Literal["muerte_subita"]


class MatchFinishedEvent(Numbered):
    type: Literal["match_finished"]
    winner: int
    scores: list[int]
    zapatero: bool


class MatchAbandonedEvent(Numbered):
    type: Literal["match_abandoned"]
    seat: int
    reason: Literal["left", "idle", "expired"]


Event: TypeAlias = (
    MatchStartedEvent
    | PlayerJoinedEvent
    | RivalSeatedEvent
    | PlayerLeftEvent
    | DeckCutEvent
    | ReserveUsedEvent
    | DealerDrawnEvent
    | CardsDealtEvent
    | CardPlayedEvent
    | AwardEvent
    | DeckEndedEvent
    | MuerteSubitaEvent
    | MatchFinishedEvent
    | MatchAbandonedEvent
)
