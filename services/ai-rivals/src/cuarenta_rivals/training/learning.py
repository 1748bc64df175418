"""Fitting a network to lessons, and the loop that makes them by self-play."""

from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np
from tqdm import trange

from ..engine.simd import NARROW, WIDE
from ..engine.workspace import MODEL, WORK, blank
from .gradient import add_gradient
from .selfplay import LESSON, play_decks, tabulate_decks

_LESSONS_A_ROUND: Final = 32_768
_BATCHES_A_ROUND: Final = 32


class Adam:
    """Changes `model` in place."""

    def __init__(self, model: Any) -> None:
        self._model, self._gradient, self._work = model, blank(MODEL), blank(WORK)
        self._blame = np.zeros(WIDE + NARROW, "f4")
        self._mean, self._square = np.zeros((2, MODEL.itemsize // 4), "f4")

    def step(self, lessons: Any, batch: Any, rate: float) -> float:
        """Learn from `lessons[batch]`; return their squared error before it."""
        weights, slope = self._model.view("<f4"), self._gradient.view("<f4")
        # Not zero: the mean of a rare input would decay into slow subnormal numbers.
        slope[:] = 1e-12
        squared = add_gradient(self._model, self._work, lessons, batch, self._gradient, self._blame)
        self._mean += 0.1 * (slope - self._mean)
        self._square += 0.005 * (slope * slope - self._square)
        weights -= np.float32(rate) * self._mean / (np.sqrt(self._square) + 1e-3)
        return squared


def share_of_rate(done: int, rounds: int) -> float:
    """It rises for a few rounds, while Adam finds its scale, and then falls to nothing."""
    return (1 - done / rounds) * min(1, (done + 1) / 20)


class Course(NamedTuple):
    """`game` is a ruleset's place in `RULES` and the seats. The next two are `play_decks`'s."""

    game: tuple[int, int]
    others: float
    mimics: Any
    rounds: int
    rate: float


def train(model: Any, course: Course, out: Path, random: np.random.Generator) -> None:
    """Alternate self-play and Adam, saving the model as it goes."""
    game, others, mimics, rounds, rate = course
    work, adam, lessons = blank(WORK), Adam(model), np.zeros(_LESSONS_A_ROUND, LESSON)
    work["dice"] = random.integers(2**63)
    with trange(rounds, unit="round", mininterval=5) as progress:
        for done in progress:
            tabulate_decks(model, work, *game)
            observing = 0.005 * (1 - done / rounds) if done % 8 == 0 else 0.0
            filled = play_decks(model, mimics, work, lessons, *game, others, observing)
            squared = sum(
                adam.step(lessons, batch, rate * share_of_rate(done, rounds))
                for batch in np.array_split(random.permutation(filled), _BATCHES_A_ROUND)
            )
            progress.set_postfix(error=f"{(squared / filled) ** 0.5:.4f}", refresh=False)
            if done % 100 == 0 or done == rounds - 1:
                np.save(out, model.view("<f4"))
