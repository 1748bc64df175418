"""Monte Carlo search: in each sampled deal, one round of the table is played out.

The other seats play by their habits, each from its own hand, and our next move is the network's,
which sees our hand alone. So no seat, a partner included, is searched as if it saw another's.
"""

from typing import Final

from .habits import urge
from .jit import kernel
from .position import Position, after, count, list_moves, one, ranks_in
from .tables import TARGET
from .value import estimate, estimate_moves
from .workspace import Model, Work, roll

# The network's own estimate of a move counts as this many rollouts.
_PRIOR: Final = 40.0
_ROLLOUTS_A_ROUND: Final = 16
# A move is given up once it is this far behind, in log odds, over the root of its rollouts.
_MARGIN: Final = 0.6


@kernel
def habitual_move(model: Model, work: Work, at: Position, hand: int, luck: float) -> int:
    """The move that a number between 0 and 1 picks, by the habits' odds."""
    moves, urges, all_urges = work.moves[1], work.values[1], 0.0
    total = list_moves(ranks_in(hand), at.table, at.last, moves)
    for index in range(total if total > 1 else 0):
        all_urges += urge(model, work, at, moves[index], count(hand, moves[index] & 15))
        urges[index] = all_urges
    chosen = 0
    while chosen < total - 1 and urges[chosen] < luck * all_urges:
        chosen += 1
    return int(moves[chosen])


@kernel
def _roll_out(model: Model, work: Work, at: Position, hand: int, sample: int) -> float:
    """Our chance with `hand` kept and the next seat to play."""
    turns = 1
    while turns < at.seats and at.mover.held and at.other.score < TARGET:
        theirs = work.samples[sample, turns]
        at = after(at, habitual_move(model, work, at, theirs, roll(work)), theirs)
        turns += 1
    if hand and at.other.score < TARGET:
        return estimate_moves(model, work, at, hand, 1)[1]
    chance = estimate(model, work, at, 0)  # The match or the deal is over, so no hand matters.
    return chance if turns % 2 else 1.0 - chance


@kernel
def roll_out_moves(model: Model, work: Work, at: Position, hand: int, every: bool) -> None:
    """Improve on the network's values in row 0. Unless `every` move is wanted, the moves race."""
    values, sums, racing = work.values[0], work.sums, (1 << work.move_count) - 1
    for index in range(work.move_count):
        sums[index] = _PRIOR * values[index]
    for sample in range(work.sample_count):
        if sample % _ROLLOUTS_A_ROUND == 0 and not every:
            best = 0.0
            for index in range(work.move_count):
                best = max(best, values[index])
            floor = best - _MARGIN * best * (1.0 - best) / (sample + _ROLLOUTS_A_ROUND) ** 0.5
            for index in range(work.move_count):
                if values[index] < floor:
                    racing, values[index] = racing & ~(1 << index), 0.0
            if racing & racing - 1 == 0:
                return
        dice = work.dice
        for index in range(work.move_count):
            if racing >> index & 1:
                work.dice = dice  # The same luck for every move leaves less noise between them.
                move = work.moves[0, index]
                then, rest = after(at, move, hand), hand - one(move & 15)
                sums[index] += _roll_out(model, work, then, rest, sample)
                values[index] = sums[index] / (_PRIOR + sample + 1)
