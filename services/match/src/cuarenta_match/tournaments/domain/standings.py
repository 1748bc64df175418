"""A tournament's table. Entries that nothing tells apart share a rank."""

from collections import Counter, defaultdict
from typing import NamedTuple

from .state import State


class Row(NamedTuple):
    """`points` are the rounds won, byes included.

    `buchholz` adds up the points of the entries met, and `sonneborn_berger` of those beaten.
    By FIDE's rules of 2023, a bye or a walkover is a win over an entry with one's own points.
    """

    rank: int
    entry: int
    points: int
    losses: int
    buchholz: int
    sonneborn_berger: int


def standings(state: State) -> list[Row]:
    """Best first, and then as drawn."""
    is_fide = state.tie_breaks == "fide_2023"
    points = Counter(pairing.winner for pairing in state.pairings)
    losses = Counter[int]()
    met: dict[int, list[int]] = defaultdict(list)
    beaten: dict[int, list[int]] = defaultdict(list)
    for pairing in (each for each in state.pairings if each.is_decided):
        for entry, other in (pairing.sides, pairing.sides[::-1]):
            if entry is None:
                continue
            has_won = entry == pairing.winner
            losses[entry] += not has_won
            opponent = entry if is_fide and has_won and not pairing.is_played_or_ruled else other
            if opponent:
                met[entry].append(points[opponent])
            if opponent and has_won:
                beaten[entry].append(points[opponent])

    def order(row: Row) -> tuple[int, ...]:
        has_left = is_fide and row.entry in state.withdrawn
        if state.terms.format == "knockout":
            return (has_left, row.losses, -row.points * row.losses)  # All still in are level.
        return (has_left, -row.points, -row.buchholz, -row.sonneborn_berger)

    rows = [
        Row(0, entry, points[entry], losses[entry], sum(met[entry]), sum(beaten[entry]))
        for entry in state.draw or state.entries
    ]
    orders = sorted(map(order, rows))
    return [row._replace(rank=orders.index(order(row)) + 1) for row in sorted(rows, key=order)]


def champions(state: State, rows: list[Row]) -> list[int]:
    """The first of a finished tournament, if they stayed and won a match played or ruled."""
    first = [row for row in rows if row.rank == 1 and state.status == "finished"]
    if state.tie_breaks != "fide_2023":
        return [row.entry for row in first]
    proven = {pairing.winner for pairing in state.pairings if pairing.is_played_or_ruled}
    if state.terms.format == "knockout":
        first = [row for row in first if not row.losses]  # A final may go to nobody.
    return [row.entry for row in first if state.is_in(row.entry) and row.entry in proven]
