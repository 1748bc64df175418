"""What a card takes from the table."""

from functools import cache
from itertools import combinations
from typing import Final

from .cards import RANK_OF, RANKS, Card, Cards
from .ruleset import Ruleset

_ADDING_RANKS: Final = RANKS.index("J")


@cache
def rank_captures(rank: int, table: int, escalera: bool) -> tuple[tuple[int, ...], ...]:
    """The sets of ranks that `rank` may take; none if it must stay on the table.

    Suits never matter and the table never holds two of a rank, so `table` is a bit set:
    bit ``r`` stands for ``RANKS[r]``. A capture by rank comes before the sums.
    """
    present = [other for other in range(len(RANKS)) if table >> other & 1]
    bases: list[tuple[int, ...]] = [(rank,)] if rank in present else []
    if rank < _ADDING_RANKS:
        lower = [other for other in present if other < rank]
        for size in range(2, len(lower) + 1):
            # A rank's face value is one more than its index.
            bases += [part for part in combinations(lower, size) if sum(part) + size == rank + 1]
    top = rank + 1
    while escalera and top in present:
        top += 1
    return tuple((*base, *range(rank + 1, top)) for base in bases)


def outcomes(hand: Cards, table: Cards, ruleset: Ruleset) -> list[tuple[Card, list[Card]]]:
    """Every (card, take) that `hand` allows. An empty take leaves the card on the table.

    >>> from cuarenta_rules import TEMPORADA
    >>> outcomes(("7H", "KC"), ("2C", "5S", "7D"), TEMPORADA)
    [('7H', ['7D']), ('7H', ['2C', '5S']), ('KC', [])]
    """
    bits = 0
    for lying in table:
        bits |= 1 << RANK_OF[lying]
    found: list[tuple[Card, list[Card]]] = []
    for card in hand:
        if captures := rank_captures(RANK_OF[card], bits, ruleset.escalera):
            for ranks in captures:
                found.append((card, [lying for lying in table if RANK_OF[lying] in ranks]))
        else:
            found.append((card, []))
    return found
