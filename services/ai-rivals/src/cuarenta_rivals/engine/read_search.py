"""Expectimax over the hands and the types that `reading` lists.

The habits give every hand's replies from a few dozen urges, which is what `search` relies on. The
mimic must be asked hand by hand, so this search is slower, and is given a sample of the hands.
"""

from typing import Final

from .belief import weigh_moves
from .jit import kernel, recursive
from .opponents import foresee_types
from .position import Position, after, kind_of, one, unseen_by
from .reading import after_play, weight_of
from .search import MARGIN
from .tables import CAIDA_DE_RONDA, TARGET
from .turn import DE_RONDA
from .value import estimate, estimate_moves
from .workspace import TYPES, Model, Work

_UNLIKELY: Final = 0.04  # A reply with less of a hand's chance isn't searched for that hand.


@kernel
def _share_out(mimic: Model, work: Work, at: Position, hands: int, moves: int) -> float:
    """Split each hand's weight among its likely replies, in `work.foreseen`; return their sum."""
    held, total = at.mover.held, 0.0
    for index in range(hands):
        odds, weight, kept = work.foreseen[held, index], weight_of(work, held, index), 0.0
        foresee_types(mimic, work, at, work.hands[held, index], moves, odds)
        for place in range(moves):
            share = 0.0
            for kind in range(TYPES):
                odds[place, kind] *= work.type_weights[held, index, kind]
                share += odds[place, kind]
            if share < _UNLIKELY * weight:
                for kind in range(TYPES):
                    odds[place, kind] = 0.0
            else:
                kept += share
        for place in range(moves):
            for kind in range(TYPES):
                odds[place, kind] *= weight / kept
        total += weight
    return total


@kernel
def _narrow(work: Work, at: Position, hands: int, place: int, play: int) -> tuple[int, float]:
    """List the hands that are left after `play`; return how many, and their weight."""
    held, move, left, total = at.mover.held, play & ~DE_RONDA, 0, 0.0
    for index in range(hands):
        hand = work.hands[held, index]
        for kind in range(TYPES):
            work.type_weights[held - 1, left, kind] = work.foreseen[held, index, place, kind]
        weight = weight_of(work, held - 1, left)
        if weight == 0.0:
            continue
        if (kind_of(at, move, hand + at.mover.played) == CAIDA_DE_RONDA) == (play >= DE_RONDA):
            work.hands[held - 1, left] = hand - one(move & 15)
            left, total = left + 1, total + weight
    return left, total


@recursive
def expect_read(
    model: Model, mimic: Model, work: Work, at: Position, hand: int, hands: int, depth: float
) -> float:
    """Our chance with `hand` kept and the other seat to play, from one of its first `hands`."""
    held, row = at.mover.held, at.mover.held + at.other.held
    if held == 0 or at.other.score == TARGET:
        return estimate(model, work, at, hand)
    moves = weigh_moves(model, work, at, unseen_by(at, hand))
    all_weight, expected = _share_out(mimic, work, at, hands, moves), 0.0

    # Only the first move can be a caida. One from a ronda scores otherwise, so it is a reply too.
    for branch in range(-1, moves):
        place = max(branch, 0)
        play = work.moves[row, place] + DE_RONDA * (branch < 0)
        left, weight = _narrow(work, at, hands, place, play)
        if left == 0:
            continue
        then, chance = after_play(at, play), weight / all_weight
        if hand == 0 or then.other.score == TARGET:
            expected += chance * (1.0 - estimate(model, work, then, 0))
            continue
        total, best = estimate_moves(model, work, then, hand, row - 1)
        if held > 1 and depth * chance >= 1.0:
            floor, best = best - MARGIN * best * (1.0 - best), 0.0
            for index in range(total):
                mine = work.moves[row - 1, index]
                if work.values[row - 1, index] >= floor:
                    on, rest = after(then, mine, hand), hand - one(mine & 15)
                    value = expect_read(model, mimic, work, on, rest, left, depth * chance)
                    best = max(best, value)
        expected += chance * best
    return expected
