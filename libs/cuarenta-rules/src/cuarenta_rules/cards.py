"""The 40 cards, written as a rank and a suit: ``7H``, ``AS``."""

from collections.abc import Iterable
from typing import Final, TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS: Final = "A234567JQK"
SUITS: Final = "CDHS"
DECK: Final[Cards] = tuple(rank + suit for rank in RANKS for suit in SUITS)
RANK_OF: Final[dict[Card, int]] = {card: RANKS.index(card[0]) for card in DECK}
"""Each card's place in `RANKS`: 0 for an ace, 9 for a king."""

_ORDER: Final = {card: place for place, card in enumerate(DECK)}


def parse_card(text: object) -> Card:
    """Read a card whatever its letter case or surrounding spaces.

    >>> parse_card(" 7h ")
    '7H'
    """
    card = text.strip().upper() if isinstance(text, str) else None
    if card not in _ORDER:
        raise ValueError(
            f"{text!a:.40} is not a card: write a rank ({' '.join(RANKS)})"
            f" and then a suit ({' '.join(SUITS)}), as in 7H"
        )
    return DECK[_ORDER[card]]


def in_rank_order(cards: Iterable[Card]) -> Cards:
    """Sort cards by rank, and by suit within a rank."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))
