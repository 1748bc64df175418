"""The chance of winning the match, from a small network learned by self-play."""

from math import exp

import numpy as np

from .features import describe
from .jit import kernel
from .position import Position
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
def estimate(model: Model, work: Work, at: Position, hand: int) -> float:
    """The chance of the seat that has just played and holds `hand`, before the last deal."""
    if at.other.score == TARGET:
        return 1.0
    describe(work, at, hand)
    return forward(model, work)
