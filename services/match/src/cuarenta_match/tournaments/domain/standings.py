"""A tournament's table. Entries that nothing tells apart share a rank."""

from collections import Counter, defaultdict
from typing import NamedTuple

from .state import State


class Row(NamedTuple):
    """`points` are the rounds won, byes included.

    `buchholz` adds up the points of the entries met, and `sonneborn_berger` of those beaten.
    """

    rank: int
    entry: int
    points: int
    losses: int
    buchholz: int
    sonneborn_berger: int


def standings(state: State) -> list[Row]:
    """Best first, and then as drawn."""
    points = Counter(pairing.winner for pairing in state.pairings)
    losses = Counter[int]()
    met: dict[int, list[int]] = defaultdict(list)
    beaten: dict[int, list[int]] = defaultdict(list)
    for pairing in (each for each in state.pairings if each.is_decided):
        for entry, other in (pairing.sides, pairing.sides[::-1]):
            if entry and other:
                met[entry].append(points[other])
            if entry and other and entry == pairing.winner:
                beaten[entry].append(points[other])
            elif entry and entry != pairing.winner:
                losses[entry] += 1

    def order(row: Row) -> tuple[int, ...]:
        if state.terms.format == "knockout":
            return (row.losses, -row.points * row.losses)  # All who are still in are level.
        return (-row.points, -row.buchholz, -row.sonneborn_berger)

    rows = [
        Row(0, entry, points[entry], losses[entry], sum(met[entry]), sum(beaten[entry]))
        for entry in state.draw or state.entries
    ]
    orders = sorted(map(order, rows))
    return [row._replace(rank=orders.index(order(row)) + 1) for row in sorted(rows, key=order)]
