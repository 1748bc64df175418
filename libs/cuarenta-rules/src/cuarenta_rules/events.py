"""The facts that a game is made of.

Each has a `type`, its name in storage and on the wire, which no renamed class may change.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeAlias

from .cards import Card, Cards

AwardKind: TypeAlias = Literal["caida", "caida_de_ronda", "limpia", "ronda", "mesa", "carton"]
AwardRefusal: TypeAlias = Literal["no_juega", "over_target", "muerte_subita"]
AbandonReason: TypeAlias = Literal["left", "idle", "expired"]


@dataclass(frozen=True, slots=True)
class DealerDrawn:
    type: ClassVar[str] = "dealer_drawn"
    dealer: int


@dataclass(frozen=True, slots=True)
class CardsDealt:
    """`deck` and `deal` count from 0. The only event that holds hidden cards."""

    type: ClassVar[str] = "cards_dealt"
    dealer: int
    deck: int
    deal: int
    hands: tuple[Cards, ...]
    stock: Cards

    @property
    def cards(self) -> Cards:
        """The cards as they lay before this deal, top first."""
        return self.hands[1 - self.dealer] + self.hands[self.dealer] + self.stock


@dataclass(frozen=True, slots=True)
class CardPlayed:
    type: ClassVar[str] = "card_played"
    seat: int
    card: Card
    take: Cards


@dataclass(frozen=True, slots=True)
class Award:
    """`points` is the award's full worth, granted or not; `score` is the seat's afterwards."""

    type: ClassVar[str] = "award"
    seat: int
    kind: AwardKind
    points: int
    granted: bool
    score: int
    reason: AwardRefusal | None = None


@dataclass(frozen=True, slots=True)
class DeckEnded:
    """The deck is played out: `cleared` goes to nobody, and `piles` are counted."""

    type: ClassVar[str] = "deck_ended"
    cleared: Cards
    piles: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MuerteSubita:
    """Both seats had mesa: all cards are gathered with no count."""

    type: ClassVar[str] = "muerte_subita"


@dataclass(frozen=True, slots=True)
class MatchFinished:
    type: ClassVar[str] = "match_finished"
    winner: int
    scores: tuple[int, ...]
    zapatero: bool


@dataclass(frozen=True, slots=True)
class MatchAbandoned:
    type: ClassVar[str] = "match_abandoned"
    seat: int
    reason: AbandonReason = "left"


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


def event_for(event: Event, seat: int | None) -> dict[str, Any]:
    """An event as `seat` may see it, ready for JSON. `None` is someone with no cards."""
    if isinstance(event, CardPlayed):
        return {"type": event.type, "seat": event.seat, "card": event.card, "take": [*event.take]}
    shown: dict[str, Any] = {"type": event.type}
    if isinstance(event, CardsDealt):
        return shown | {
            "dealer": event.dealer,
            "deck": event.deck,
            "deal": event.deal,
            "hand": [] if seat is None else list(event.hands[seat]),
            "held": [len(hand) for hand in event.hands],
            "stock": len(event.stock),
        }
    for name in event.__match_args__:
        value = getattr(event, name)
        shown[name] = list(value) if isinstance(value, tuple) else value
    return shown
