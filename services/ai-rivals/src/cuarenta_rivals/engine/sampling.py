"""The arena's baseline `sampling`, for two seats: guess the other hand, and solve the deal."""

from typing import Any, Final

from .jit import entry, recursive
from .position import (
    NO_RANK,
    haul,
    kind_on,
    list_moves,
    one,
    ranks_in,
    table_after,
    unseen_by,
)
from .tables import LAY, POINTS
from .turn import MY_HAND, present, start_of_deal
from .workspace import Work, draw

_GUESSES: Final = 48
# In tenths of a point.
_POINT, _CARD, _ENDLESS = 10, 7, 10_000


@recursive
def _worth(
    work: Work,
    rules: int,
    move: int,
    table: int,
    last: int,
    mine: tuple[int, int],
    theirs: tuple[int, int],
    cards: int,
    low: int,
    high: int,
) -> int:
    """What `move` gains by the deal's end. Each seat is its hand and the hand it was dealt."""
    kind = kind_on(rules, table, last, move, mine[1])
    gain = int(_POINT * POINTS[rules, kind] + _CARD * haul(move))
    if cards == 1:
        return gain
    table, last = table_after(table, move), move if kind == LAY else NO_RANK
    mine, replies = (mine[0] - one(move & 15), mine[1]), work.moves[cards - 1]
    worst = gain + _ENDLESS
    for index in range(list_moves(ranks_in(theirs[0]), table, last, replies)):
        floor, ceiling = gain - min(high, worst), gain - low
        reply = replies[index]
        loss = _worth(work, rules, reply, table, last, theirs, mine, cards - 1, floor, ceiling)
        worst = min(worst, gain - loss)
        if worst <= low:
            break
    return worst


@entry
def choose_by_sampling(works: Any, turn: Any, dice: int) -> int:
    work, hand, at = works[0], turn[MY_HAND], present(start_of_deal(turn), turn)
    work.dice = dice
    moves, sums = work.moves[0], work.values[0]
    total, cards = (
        list_moves(ranks_in(hand), at.table, at.last, moves),
        at.mover.held + at.other.held,
    )
    for index in range(total):
        sums[index] = 0.0
    # In the last deal every guess is the same.
    for _ in range(0 if total == 1 else _GUESSES if at.deals else 1):
        guess = draw(work, unseen_by(at, hand), at.other.held)
        mine, theirs = (hand, hand + at.mover.played), (guess, guess + at.other.played)
        for index in range(total):
            bound = _ENDLESS + cards  # Not a literal, which Numba would compile a copy for.
            sums[index] += _worth(
                work, at.rules, moves[index], at.table, at.last, mine, theirs, cards, -bound, bound
            )
    best = 0
    for index in range(total):
        if sums[index] > sums[best]:
            best = index
    return int(moves[best])
