"""What the gateway asks about a puzzle. It sees to it that the day is not a future one."""

from collections.abc import Callable
from datetime import date
from functools import lru_cache, partial
from typing import Any, Final, cast

from cuarenta_contracts import puzzles as p
from cuarenta_contracts.base import Model, RefusedError
from cuarenta_contracts.queries import Query
from cuarenta_rules import (
    CardPlayed,
    LegalPlay,
    Play,
    Refusal,
    State,
    Step,
    decide,
    fold,
    in_rank_order,
    view,
)
from cuarenta_runtime.queries import QueryHandler

from ..background import Background
from ..last_deal import best_step, choices, step_after
from .book import position_on
from .solver import by_result, wins

_MOST_WAITING: Final = 256  # Everybody asks about one puzzle, so most answers are in a cache.


def puzzle_handlers() -> list[QueryHandler[Any, Any]]:
    background = Background("puzzles", _MOST_WAITING)

    def handler(query: Query[Any, Any], answer: Callable[[Any], Model]) -> QueryHandler[Any, Any]:
        return QueryHandler(query, lambda question: background.run(partial(answer, question)))

    return [handler(p.PUZZLE, _puzzle), handler(p.VERDICT, _verdict), handler(p.LINE, _line)]


def _puzzle(day: p.Day) -> p.Puzzle:
    state, id = position_on(day.date), day.date.isoformat()
    assert state.turn is not None
    shown = {
        **view(state, state.turn),
        "seen": list(in_rank_order(sum(state.piles, ()))),
        "id": id,
        "seq": 0,
        "host": state.turn,
        "rival": None,
        "to_cut": [],
        "commitment": "",
        "kept": False,
        "invite": None,
        "deadline": None,
        "season_points": None,
        "tally": None,
        "outcome": None,
        "absent": [],
        "paused": False,
        "rated": False,
    }
    return p.Puzzle(id=id, view=cast("p.PuzzleView", shown), ends_at=day.ends_at)


def _verdict(question: p.AnswerQuestion) -> p.Verdict:
    tried = _try(position_on(question.day), question.attempt)
    return p.Verdict(played=_play_in(tried), best=_winning_play(question.day))


@lru_cache(4)
def _winning_play(day: date) -> LegalPlay:
    state = position_on(day)
    steps = ((play.seat, step_after(state, play)) for play in choices(state))
    return _play_in(next(step for seat, step in steps if wins(step.state, seat)))


def _line(question: p.LineQuestion) -> p.Line:
    state, steps, rest = position_on(question.day), list[Step](), list[Step]()
    for index, attempt in enumerate(question.attempts):
        steps.append(_try(state, attempt, f"plays[{index}]: "))
        if steps[-1].state.turn is not None:
            steps.append(_best_step(steps[-1].state))
        state = steps[-1].state
    while state.turn is not None:
        rest.append(_best_step(state))
        state = rest[-1].state
    return p.Line(
        steps=[step.to_json() for step in steps],
        rest=[step.to_json() for step in rest],
        winner=state.winner,
    )


@lru_cache(4096)
def _best_step(state: State) -> Step:
    return best_step(state, by_result)


def _try(state: State, attempt: p.Attempt, where: str = "") -> Step:
    if state.turn is None:
        raise RefusedError("illegal_play", f"{where}The puzzle has ended by then.")
    decided = decide(state, Play(state.turn, attempt.card, attempt.take))
    if isinstance(decided, Refusal):
        raise RefusedError(decided.code, where + decided.message)
    return Step(decided, fold(state, decided))


def _play_in(step: Step) -> LegalPlay:
    played = step.events[0]
    assert isinstance(played, CardPlayed)
    return {"card": played.card, "take": list(played.take)}
