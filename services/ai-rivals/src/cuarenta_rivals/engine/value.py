"""The chance of winning the match, from a small network learned by self-play."""

from math import exp

import numpy as np

from .features import describe
from .guess import guess_hands
from .jit import kernel
from .position import Position, after, list_moves, one, ranks_in, scores_after_count
from .simd import NARROW, WIDE, sum_narrow_rows, sum_wide_rows
from .tables import TARGET
from .workspace import Model, Work


@kernel
def forward(model: Model, work: Work) -> float:
    """The network's answer to `work.inputs`. Its layers stay in `work`, for training."""
    sum_wide_rows(work.wide, model.first, work.inputs, work.levels, work.input_count)
    lit = 0
    for unit in range(WIDE):
        place = lit & WIDE - 1  # Known not to be negative, it is not checked for that.
        work.lit[place], work.lit_levels[place] = unit, work.wide[unit]
        lit += work.wide[unit] > 0
    work.lit_count = lit
    sum_narrow_rows(work.narrow, model.second, work.lit, work.lit_levels, work.lit_count)
    odds = np.float32(0)
    for unit in range(NARROW):
        work.narrow[unit] = max(work.narrow[unit] + model.second_bias[unit], np.float32(0))
        odds += model.third[unit] * work.narrow[unit]
    return 1.0 / (1.0 + exp(-odds))


@kernel
def chance_at_count(model: Model, at: Position) -> float:
    """The chance of the leader's side once a deck is played out."""
    leader, dealer = scores_after_count(at)
    if leader == TARGET or dealer == TARGET:
        return 1.0 if leader == TARGET else 0.0
    return float(model.decks[dealer // 2, leader // 2])  # The leader deals next.


@kernel
def evaluate(model: Model, work: Work, at: Position, hand: int) -> float:
    """As `estimate`, with the hidden hands already guessed."""
    if at.other.score == TARGET:
        return 1.0
    if at.deals == 0 and at.mover.held == 0:
        return 1.0 - chance_at_count(model, at)
    describe(work, at, hand)
    return forward(model, work)


@kernel
def estimate(model: Model, work: Work, at: Position, hand: int) -> float:
    """The chance of the seat that has just played and holds `hand`."""
    guess_hands(model, work, at, hand)
    return evaluate(model, work, at, hand)


@kernel
def estimate_moves(
    model: Model, work: Work, at: Position, hand: int, row: int
) -> tuple[int, float]:
    """List and estimate the mover's moves in `row`; return how many, and the best value."""
    total, best = list_moves(ranks_in(hand), at.table, at.last, work.moves[row]), 0.0
    for index in range(total):
        move = work.moves[row, index]
        then, rest = after(at, move, hand), hand - one(move & 15)
        if index == 0:
            guess_hands(model, work, then, rest)
        value = evaluate(model, work, then, rest)
        work.values[row, index], best = value, max(best, value)
    return total, best
