"""A deck's last deal at two seats, solved exactly: by then counting gives both hands."""

from .jit import recursive
from .position import Position, after, list_moves, one, ranks_in
from .tables import TARGET
from .value import chance_at_count
from .workspace import Model, Work


@recursive
def solve(
    model: Model, work: Work, at: Position, hand: int, other_hand: int, low: float, high: float
) -> float:
    """The mover's chance with best play, by alpha-beta; exact between `low` and `high`."""
    if at.other.score == TARGET:
        return 0.0
    if hand == 0:
        return chance_at_count(model, at)
    moves = work.moves[at.mover.held + at.other.held]
    best = 0.0
    for index in range(list_moves(ranks_in(hand), at.table, at.last, moves)):
        move = moves[index]
        then, rest = after(at, move, hand), hand - one(move & 15)
        reply = solve(model, work, then, other_hand, rest, 1.0 - high, 1.0 - max(low, best))
        best = max(best, 1.0 - reply)
        if best >= high:
            break
    return best
