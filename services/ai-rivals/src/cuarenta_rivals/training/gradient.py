"""Backpropagation of the cross-entropy through the value network."""

from typing import Any

import numpy as np

from ..engine.jit import entry
from ..engine.simd import NARROW, WIDE
from ..engine.value import forward


@entry
def add_gradient(
    models: Any, works: Any, lessons: Any, batch: Any, gradients: Any, blames: Any
) -> float:
    """Add the gradient of `lessons[batch]` to `gradients`; return their squared error."""
    model, work, gradient = models[0], works[0], gradients[0]
    first, second, weights = gradient.first, gradient.second, model.second
    blame, shares = blames[:WIDE], blames[WIDE:]
    squared, zero = 0.0, np.float32(0)
    for index in batch:
        lesson = lessons[index]
        work.input_count = lesson.input_count
        for place in range(lesson.input_count):
            work.inputs[place] = lesson.inputs[place]
            work.levels[place] = lesson.levels[place]
        error = np.float32(forward(model, work) - lesson.target)
        squared += float(error * error)

        for unit in range(NARROW):
            gradient.third[unit] += error * work.narrow[unit]
            shares[unit] = error * model.third[unit] if work.narrow[unit] > 0 else zero
            gradient.second_bias[unit] += shares[unit]
        for unit in range(WIDE):
            blame[unit] = zero
        for place in range(work.lit_count):
            source, level, total = work.lit[place], work.lit_levels[place], zero
            for unit in range(len(shares)):
                second[source, unit] += level * shares[unit]
                total += weights[source, unit] * shares[unit]
            blame[source] = total
        for place in range(lesson.input_count):
            source, level = work.inputs[place], work.levels[place]
            for unit in range(WIDE):
                first[source, unit] += level * blame[unit]
    return squared
