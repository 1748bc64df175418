"""Expectimax for two seats, over what both can see, carrying every hand that the other may hold.

The other seat replies by its habits, from its own hand alone, and each reply narrows the hands.
We choose once for all of them, so neither seat is searched as if it saw the other's cards.
"""

from typing import Final

import numpy as np

from .belief import total_urge, weigh_moves
from .jit import kernel, recursive
from .position import Position, after, count, kind_of, one, unseen_by
from .tables import CAIDA_DE_RONDA, RANKS, TARGET
from .value import estimate, estimate_moves
from .workspace import Model, Work

# A move of ours is followed only if the network puts it this near the best, in log odds.
MARGIN: Final = 0.06


@kernel
def _share_out(work: Work, held: int, hand_count: int) -> float:
    """Sum in `work.masses` the hands with so many copies of each rank; return their weight."""
    masses, weight = work.masses[held], 0.0
    for rank in range(RANKS):
        for copies in range(4):
            masses[rank, copies] = 0.0
    for index in range(hand_count):
        hand = work.hands[held, index]
        share = work.weights[held, index] / total_urge(work, hand)
        work.shares[held, index] = share
        weight += work.weights[held, index]
        for rank in range(RANKS):
            masses[np.uint64(rank), np.uint64(hand >> 4 * rank & 3)] += share
    return weight


@kernel
def _narrow(work: Work, held: int, hand_count: int, reply: int, rank: int, copies: int) -> int:
    """List the hands left after `reply`, of those whose number of `rank` is in the set `copies`."""
    kept = 0
    for index in range(hand_count):
        hand = work.hands[held, index]
        if copies >> count(hand, rank) & 1:
            odds = work.urges[held, reply, count(hand, rank)]
            work.hands[held - 1, kept] = hand - one(rank)
            work.weights[held - 1, kept] = work.shares[held, index] * odds
            kept += 1
    return kept


@recursive
def expect(
    model: Model, work: Work, at: Position, hand: int, hand_count: int, depth: float
) -> float:
    """Our chance with `hand` kept and the other seat to play. Replies share `depth` by chance."""
    held, row = at.mover.held, at.mover.held + at.other.held
    if held == 0 or at.other.score == TARGET:
        return estimate(model, work, at, hand)
    replies = weigh_moves(model, work, at, unseen_by(at, hand))
    weight, expected = _share_out(work, held, hand_count), 0.0

    # A caida from a ronda scores otherwise, so it is a reply of its own.
    for branch in range(2 * replies):
        reply, de_ronda = branch // 2, branch % 2 == 1
        move = work.moves[row, reply]
        rank, chance, fitting, holding = move & 15, 0.0, 0, 0
        for copies in range(1, 4):
            kind = kind_of(at, move, at.mover.played + copies * one(rank))
            if (kind == CAIDA_DE_RONDA) == de_ronda:
                chance += work.masses[held, rank, copies] * work.urges[held, reply, copies] / weight
                fitting, holding = fitting | 1 << copies, copies * one(rank)
        if chance == 0.0:
            continue
        then = after(at, move, holding)
        if hand == 0 or then.other.score == TARGET:
            expected += chance * (1.0 - estimate(model, work, then, 0))
            continue
        total, best = estimate_moves(model, work, then, hand, row - 1)
        if held > 1 and depth * chance >= 1.0:
            left = _narrow(work, held, hand_count, reply, rank, fitting)
            floor, best = best - MARGIN * best * (1.0 - best), 0.0
            for index in range(total):
                if work.values[row - 1, index] >= floor:
                    mine = work.moves[row - 1, index]
                    next_at, rest = after(then, mine, hand), hand - one(mine & 15)
                    value = expect(model, work, next_at, rest, left, depth * chance)
                    best = max(best, value)
        expected += chance * best
    return expected
