"""The facts that a game is made of. This is each one's only definition.

After a change, `make specs` generates the feed's models and the clients' types again.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias, TypedDict

from .cards import Card, Cards
from .seats import playing_order
from .visibility import BaseEvent, Public

AwardKind: TypeAlias = Literal[
    "caida", "caida_de_ronda", "limpia", "ronda", "mesa", "carton", "dos_por_dar"
]
AwardRefusal: TypeAlias = Literal["no_juega", "over_target", "muerte_subita", "from_30"]
AbandonReason: TypeAlias = Literal["left", "idle", "expired"]


@dataclass(frozen=True, slots=True)
class DealerDrawn(BaseEvent):
    """The seat that deals the first deck."""

    type: ClassVar[str] = "dealer_drawn"
    dealer: Public[int]


class DealSummary(TypedDict):
    hand: list[Card]
    held: list[int]
    stock: int


@dataclass(frozen=True, slots=True)
class CardsDealt(BaseEvent):
    """`deck` and `deal` count from 0. A reader is shown its own `hand`, if any, and card counts.

    This is the only event that holds hidden cards.
    """

    type: ClassVar[str] = "cards_dealt"
    dealer: Public[int]
    deck: Public[int]
    deal: Public[int]
    hands: tuple[Cards, ...]
    stock: Cards

    @property
    def cards(self) -> Cards:
        """The cards as they lay before this deal, top first."""
        order = playing_order(self.dealer, len(self.hands))
        return sum((self.hands[seat] for seat in order), ()) + self.stock

    def summary_for(self, seat: int | None) -> DealSummary:
        return {
            "hand": [] if seat is None else list(self.hands[seat]),
            "held": [len(hand) for hand in self.hands],
            "stock": len(self.stock),
        }


@dataclass(frozen=True, slots=True)
class CardPlayed(BaseEvent):
    """With an empty `take` the card stays on the table."""

    type: ClassVar[str] = "card_played"
    seat: Public[int]
    card: Public[Card]
    take: Public[Cards]


@dataclass(frozen=True, slots=True)
class Award(BaseEvent):
    """`points` is the award's full worth, granted or not; `score` is its side's afterwards."""

    type: ClassVar[str] = "award"
    seat: Public[int]
    kind: Public[AwardKind]
    points: Public[int]
    granted: Public[bool]
    score: Public[int]
    reason: Public[AwardRefusal | None] = None


@dataclass(frozen=True, slots=True)
class DeckEnded(BaseEvent):
    """The deck is played out: `cleared` goes to nobody, and the sides' `piles` are counted."""

    type: ClassVar[str] = "deck_ended"
    cleared: Public[Cards]
    piles: Public[tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class MuerteSubita(BaseEvent):
    """Both sides had mesa: all cards are gathered with no count."""

    type: ClassVar[str] = "muerte_subita"


@dataclass(frozen=True, slots=True)
class MatchFinished(BaseEvent):
    """A last event. `winner` is a side, a seat's number modulo 2, and `scores` go by side."""

    type: ClassVar[str] = "match_finished"
    winner: Public[int]
    scores: Public[tuple[int, ...]]
    zapatero: Public[bool]


@dataclass(frozen=True, slots=True)
class MatchAbandoned(BaseEvent):
    """A last event. The match has ended because `seat` left it, or ran out of time."""

    type: ClassVar[str] = "match_abandoned"
    seat: Public[int]
    reason: Public[AbandonReason] = "left"


Event: TypeAlias = (
    DealerDrawn
    | CardsDealt
    | CardPlayed
    | Award
    | DeckEnded
    | MuerteSubita
    | MatchFinished
    | MatchAbandoned
)
