"""What can be asked of a game, and how it says no."""

from dataclasses import dataclass
from typing import TypeAlias

from .cards import Card, Cards
from .events import AbandonReason


@dataclass(frozen=True, slots=True)
class DrawDealer:
    """Chance travels in commands, so that deciding stays pure."""

    dealer: int


@dataclass(frozen=True, slots=True)
class DealDeck:
    """Hand over a shuffled deck, top first, whenever `State.needs_deck`."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class Play:
    """`take` may be left out where the card has one outcome."""

    seat: int
    card: Card
    take: Cards | None = None


@dataclass(frozen=True, slots=True)
class Abandon:
    seat: int
    reason: AbandonReason = "left"


Command: TypeAlias = DrawDealer | DealDeck | Play | Abandon


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a request changed nothing. `message` never names a card hidden from its sender."""

    code: str
    message: str
