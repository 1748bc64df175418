"""Decks that the network plays against itself, turned into lessons by TD(lambda).

Each deck starts from random scores and stops at its last deal, whose solved value is the result.
A seat's targets come from its own later estimates, so it learns the worth of what it can know.
"""

from math import log
from typing import Any, Final

import numpy as np

from ..engine.endgame import solve
from ..engine.habits import list_traits, urge
from ..engine.jit import entry, kernel
from ..engine.position import (
    Position,
    after,
    after_deal,
    count,
    has_mesa,
    has_ronda,
    list_moves,
    new_deck,
    one,
    ranks_in,
    unseen_by,
)
from ..engine.tables import HAND, TARGET
from ..engine.value import estimate
from ..engine.workspace import MOST_INPUTS, TRAITS, Model, Work, draw, roll

LESSON: Final = np.dtype(
    [
        ("inputs", "u2", (MOST_INPUTS,)),
        ("levels", "f4", (MOST_INPUTS,)),
        ("input_count", "i8"),
        ("target", "f8"),
        ("value", "f8"),
        ("best", "f8"),
        ("seats", "i8"),
    ],
    align=True,
)
MOST_LESSONS_A_DECK: Final = 31

_LEADER, _DEALER, _BOTH = range(3)
_LAMBDA: Final = 0.5
_BLUNDERS: Final = 0.03
_TEMPERATURE: Final = 0.015  # In log odds.


@kernel
def _pick(model: Model, work: Work, at: Position, hand: int, total: int) -> tuple[int, float]:
    """A move's place in `work.moves[0]`, and the value of the best one."""
    chosen, top, best = 0, -1e9, 0.0
    for index in range(total):
        move = work.moves[0, index]
        value = estimate(model, work, after(at, move, hand), hand - one(move & 15))
        liking = log((value + 1e-9) / (1 - value + 1e-9)) - _TEMPERATURE * log(-log(roll(work)))
        best = max(best, value)
        if liking > top:
            chosen, top = index, liking
    if roll(work) < _BLUNDERS:
        chosen = int(roll(work) * total)
    return chosen, best


@kernel
def _learn_habit(
    model: Model, work: Work, at: Position, hand: int, total: int, chosen: int, rate: float
) -> None:
    """One step of softmax regression towards the move that was made."""
    moves, urges, all_urges = work.moves[0], work.values[0], 0.0
    for index in range(total):
        urges[index] = urge(model, work, at, moves[index], count(hand, moves[index] & 15))
        all_urges += urges[index]
    for index in range(total):
        list_traits(work, at, moves[index], count(hand, moves[index] & 15))
        step = rate * ((index == chosen) - urges[index] / all_urges)
        for trait in range(TRAITS):
            model.habits[trait, work.traits[trait]] += step


@kernel
def _note(model: Model, work: Work, at: Position, hand: int, lesson: Any) -> None:
    lesson.value = lesson.best = estimate(model, work, at, hand)
    lesson.input_count = work.input_count
    for place in range(work.input_count):
        lesson.inputs[place] = work.inputs[place]
        lesson.levels[place] = work.levels[place]


@kernel
def _play_deck(model: Model, work: Work, lessons: Any, habit_rate: float) -> tuple[int, float]:
    """The number of lessons noted, and the leader's chance where the deck stopped."""
    scores = TARGET // 2 if roll(work) < 0.75 else 0
    at = new_deck(2 * int(roll(work) * scores), 2 * int(roll(work) * scores))
    _note(model, work, at, at.out, lessons[0])
    lessons[0].seats, noted = _BOTH, 1
    while True:
        hand = draw(work, unseen_by(at, 0), HAND)
        other_hand = draw(work, unseen_by(at, hand), HAND)
        if has_mesa(hand) or has_mesa(other_hand):
            return noted, 0.5 + 0.5 * has_mesa(hand) - 0.5 * has_mesa(other_hand)
        at = after_deal(at, has_ronda(hand), has_ronda(other_hand))
        if at.mover.score == TARGET or at.other.score == TARGET:
            return noted, 1.0 if at.mover.score == TARGET else 0.0
        if at.deals == 0:
            return noted, solve(model, work, at, hand, other_hand, 0.0, 1.0)
        for turn in range(2 * HAND):
            total = list_moves(ranks_in(hand), at.table, at.last, work.moves[0])
            chosen, best = _pick(model, work, at, hand, total) if total > 1 else (0, -1.0)
            if habit_rate and total > 1:
                _learn_habit(model, work, at, hand, total, chosen, habit_rate)
            move = work.moves[0, chosen]
            at, hand, other_hand = after(at, move, hand), other_hand, hand - one(move & 15)
            if at.other.score == TARGET:
                return noted, 1.0 - turn % 2
            lesson = lessons[noted]
            _note(model, work, at, other_hand, lesson)
            lesson.best = max(best, lesson.value)
            lesson.seats = _BOTH if turn == 2 * HAND - 1 else turn % 2
            noted += 1


@entry
def play_decks(models: Any, works: Any, lessons: Any, habit_rate: float) -> int:
    """Fill `lessons` as far as whole decks fit, and return how many there are."""
    filled = 0
    while filled + MOST_LESSONS_A_DECK <= len(lessons):
        noted, for_leader = _play_deck(models[0], works[0], lessons[filled:], habit_rate)
        for_dealer = 1.0 - for_leader
        for index in range(filled + noted - 1, filled - 1, -1):
            lesson = lessons[index]
            lesson.target = for_leader if lesson.seats == _LEADER else for_dealer
            if lesson.seats == _BOTH:  # Between deals all is public, and valued for the dealer.
                lesson.target = (for_dealer + 1.0 - for_leader) / 2
            earlier = lesson.best + _LAMBDA * (lesson.target - lesson.value)
            if lesson.seats == _LEADER:
                for_leader = earlier
            else:
                for_dealer = earlier
            if lesson.seats == _BOTH:
                for_leader = 1.0 - earlier
        filled += noted
    return filled


@entry
def tabulate_decks(models: Any, works: Any) -> None:
    """Copy the network's chances before a deck into the table that the solver reads."""
    model = models[0]
    for leader in range(TARGET // 2):
        for dealer in range(TARGET // 2):
            at = new_deck(2 * leader, 2 * dealer)
            model.decks[leader, dealer] = estimate(model, works[0], at, at.out)
