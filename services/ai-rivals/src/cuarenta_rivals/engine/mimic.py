"""A mimic: a network of the value network's shape whose answers say how a rival plays.

Unlike the habits it sees the player's whole hand, and unlike the rival it needs no search, so it
can be asked about every hand that the rival may hold.
"""

from typing import Final

from .jit import kernel
from .position import Position, list_moves, ranks_in
from .tables import HAND
from .value import estimate_moves
from .workspace import Model, Work, roll

ROW: Final = 2 * HAND + 1
"""Of `work.moves` and `work.values`. No search reaches it."""
_TEMPERATURE: Final = 0.04  # In log odds.


@kernel
def foresee(mimic: Model, work: Work, at: Position, hand: int) -> int:
    """List the mover's moves in `ROW`, each with the chance that it is made; return how many."""
    shares = work.values[ROW]
    if list_moves(ranks_in(hand), at.table, at.last, work.moves[ROW]) == 1:
        shares[0] = 1.0
        return 1
    total, best = estimate_moves(mimic, work, at, hand, ROW)
    best_odds, all_shares = (best + 1e-9) / (1 - best + 1e-9), 0.0
    for index in range(total):
        odds = (shares[index] + 1e-9) / (1 - shares[index] + 1e-9)
        shares[index] = (odds / best_odds) ** (1 / _TEMPERATURE)
        all_shares += shares[index]
    for index in range(total):
        shares[index] /= all_shares
    return total


@kernel
def mimicked_move(mimic: Model, work: Work, at: Position, hand: int) -> int:
    index, left = foresee(mimic, work, at, hand) - 1, roll(work)
    while index and left > work.values[ROW, index]:
        index, left = index - 1, left - work.values[ROW, index]
    return int(work.moves[ROW, index])
