"""Two ways to run the one engine: as machine code, and as plain Python until that is ready."""

import threading
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from .engine.answers import ANSWER, TURN, answer_all, answer_one
from .engine.dials import Dials
from .engine.turn import LONGEST
from .engine.workspace import WORK, blank, fields_of, load_models
from .questions import Question

Think: TypeAlias = Callable[[Sequence[Question], bool], Any]
"""From questions, and whether to appraise every move, to an array of `ANSWER`."""

models = cache(load_models)
_threads = threading.local()


def workspace() -> Any:
    """The calling thread's own."""
    if not hasattr(_threads, "work"):
        _threads.work = blank(WORK)
    return _threads.work


def _arrays(questions: Sequence[Question]) -> tuple[Any, Any, Any]:
    rows = np.zeros((len(questions), TURN + LONGEST), np.int64)
    for index, (turn, _, dice) in enumerate(questions):
        rows[index, : TURN + len(turn)] = [dice, len(turn), *turn]
    dials = np.fromiter(chain.from_iterable(question.dials for question in questions), np.float64)
    return rows, dials.reshape(-1, len(Dials._fields)), np.zeros(len(questions), ANSWER)


def think(questions: Sequence[Question], every: bool = False) -> Any:
    """The first call loads the machine code, and compiles it if the cache lacks it."""
    return think_with(models(), questions, every)


def think_with(chosen: Any, questions: Sequence[Question], every: bool = False) -> Any:
    """As `think`, with `chosen` in place of the engine's own models."""
    rows, dials, answers = _arrays(questions)
    answer_all(chosen, workspace(), rows, dials, every, answers)
    return answers


def think_uncompiled(questions: Sequence[Question], every: bool = False) -> Any:
    """The same answers as `think` with every `depth` at 0: a search would keep players waiting."""
    shallow = [each._replace(dials=each.dials._replace(depth=0.0)) for each in questions]
    rows, dials, answers = _arrays(shallow)
    plain = [fields_of(models()[index:]) for index in range(len(models()))]
    work = fields_of(workspace())
    with np.errstate(over="ignore"):  # The dice wrap round on purpose.
        for index in range(len(rows)):
            answer = fields_of(answers[index:])
            answer_one(plain, work, rows[index], dials[index], every, answer)
            answers["move"][index], answers["move_count"][index] = answer.move, answer.move_count
    return answers
