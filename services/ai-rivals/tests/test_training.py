"""The gradient that training follows. It runs as plain Python here: compiling takes longer."""

import numpy as np
import pytest

from cuarenta_rivals.engine.simd import NARROW, WIDE
from cuarenta_rivals.engine.value import forward
from cuarenta_rivals.engine.workspace import MODEL, WORK, blank, fields_of, load_models
from cuarenta_rivals.training.gradient import add_gradient
from cuarenta_rivals.training.selfplay import LESSON


def test_the_gradient_is_the_slope_of_the_cross_entropy():
    models, gradients, work = load_models()[:1], blank(MODEL), fields_of(blank(WORK))
    model, lesson = fields_of(models), fields_of(np.zeros(1, LESSON))
    lesson.inputs[:3], lesson.levels[:3] = (530, 532, 534), (0.5, -0.5, 1.0)
    lesson.input_count, lesson.target = 3, 1.0
    blames = np.zeros(WIDE + NARROW, "f4")
    add_gradient.py_func([model], [work], [lesson], [0], [fields_of(gradients)], blames)

    for layer in ("first", "second", "second_bias", "third"):
        weights, slopes = models[layer].reshape(-1), gradients[layer].reshape(-1)
        steepest, losses = np.abs(slopes).argmax(), []
        for step in (0.001, -0.002, 0.001):
            weights[steepest] += step
            losses.append(-np.log(forward(model, work)))
        assert (losses[0] - losses[1]) / 0.002 == pytest.approx(slopes[steepest], rel=0.05)
