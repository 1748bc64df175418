"""The facts that a game is made of.

Each has a `type`, its name in storage and on the wire, which no renamed class may change.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeAlias, assert_never

from .cards import Card, Cards
from .seats import playing_order

AwardKind: TypeAlias = Literal[
    "caida", "caida_de_ronda", "limpia", "ronda", "mesa", "carton", "dos_por_dar"
]
AwardRefusal: TypeAlias = Literal["no_juega", "over_target", "muerte_subita", "from_30"]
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
        order = playing_order(self.dealer, len(self.hands))
        return sum((self.hands[seat] for seat in order), ()) + self.stock


@dataclass(frozen=True, slots=True)
class CardPlayed:
    type: ClassVar[str] = "card_played"
    seat: int
    card: Card
    take: Cards


@dataclass(frozen=True, slots=True)
class Award:
    """`points` is the award's full worth, granted or not; `score` is its side's afterwards."""

    type: ClassVar[str] = "award"
    seat: int
    kind: AwardKind
    points: int
    granted: bool
    score: int
    reason: AwardRefusal | None = None


@dataclass(frozen=True, slots=True)
class DeckEnded:
    """The deck is played out: `cleared` goes to nobody, and the sides' `piles` are counted."""

    type: ClassVar[str] = "deck_ended"
    cleared: Cards
    piles: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MuerteSubita:
    """Both sides had mesa: all cards are gathered with no count."""

    type: ClassVar[str] = "muerte_subita"


@dataclass(frozen=True, slots=True)
class MatchFinished:
    """`winner` is a side, and `scores` go by side."""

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
    """An event as `seat` may see it, ready for JSON. `None` is someone with no cards.

    Each field is listed, so that one which is added to an event isn't shown by accident.
    """
    match event:
        case CardPlayed():
            return {
                "type": event.type,
                "seat": event.seat,
                "card": event.card,
                "take": list(event.take),
            }
        case Award():
            return {
                "type": event.type,
                "seat": event.seat,
                "kind": event.kind,
                "points": event.points,
                "granted": event.granted,
                "score": event.score,
                "reason": event.reason,
            }
        case CardsDealt():
            return {
                "type": event.type,
                "dealer": event.dealer,
                "deck": event.deck,
                "deal": event.deal,
                "hand": [] if seat is None else list(event.hands[seat]),
                "held": [len(hand) for hand in event.hands],
                "stock": len(event.stock),
            }
        case DeckEnded():
            return {"type": event.type, "cleared": list(event.cleared), "piles": list(event.piles)}
        case DealerDrawn():
            return {"type": event.type, "dealer": event.dealer}
        case MuerteSubita():
            return {"type": event.type}
        case MatchFinished():
            return {
                "type": event.type,
                "winner": event.winner,
                "scores": list(event.scores),
                "zapatero": event.zapatero,
            }
        case MatchAbandoned():
            return {"type": event.type, "seat": event.seat, "reason": event.reason}
        case _:
            assert_never(event)
