"""A deck's last deal at two seats, where counting gives both hands, solved on the rules library.

The caller says what each ending is worth: the coach goes by the chance of winning the match, and
the daily puzzle by who reaches 40.
"""

from collections.abc import Callable
from math import inf
from typing import TypeAlias

from cuarenta_rules import RANK_OF, Play, Refusal, State, Step, decide, fold, outcomes

Rating: TypeAlias = Callable[[State, int], float]
"""What a state in which the deck or the match has ended is worth to a seat."""


def choices(state: State) -> list[Play]:
    """The mover's legal plays, the largest captures first. Of two cards of a rank, one is tried."""
    assert state.turn is not None
    one_of_each = {RANK_OF[card]: card for card in state.hands[state.turn]}
    found = outcomes(tuple(one_of_each.values()), state.table, state.ruleset)
    plays = [Play(state.turn, card, tuple(take)) for card, take in found]
    return sorted(plays, key=lambda play: -len(play.take or ()))


def step_after(state: State, play: Play) -> Step:
    """`play` must be legal."""
    events = decide(state, play)
    assert not isinstance(events, Refusal)
    return Step(events, fold(state, events))


def minimax(state: State, seat: int, rate: Rating, low: float = -inf, high: float = inf) -> float:
    """The rating of the ending that `seat` reaches when both play their best.

    The search is alpha-beta: a rating outside `low` and `high` is only known to be that far out.
    """
    if state.turn is None:
        return rate(state, seat)
    for play in choices(state):
        reached = minimax(step_after(state, play).state, seat, rate, low, high)
        if state.turn == seat:
            low = max(low, reached)
        else:
            high = min(high, reached)
        if low >= high:
            break
    return low if state.turn == seat else high


def best_step(state: State, rate: Rating) -> Step:
    """The mover's best play. Among equals, the first of `choices`."""
    assert state.turn is not None
    best, most = None, -inf
    for play in choices(state):
        step = step_after(state, play)
        if (reached := minimax(step.state, state.turn, rate, most)) > most:
            best, most = step, reached
    assert best is not None
    return best


def line_after(state: State, play: Play, rate: Rating) -> list[Step]:
    """`play`, and then the best play of each seat until the deck or the match ends.

    What `rate` gives one seat, it must take from the other.
    """
    line = [step_after(state, play)]
    while line[-1].state.turn is not None:
        line.append(best_step(line[-1].state, rate))
    return line
