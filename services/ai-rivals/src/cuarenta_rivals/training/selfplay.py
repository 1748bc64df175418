"""Decks that the network plays, turned into lessons by TD(lambda).

Each deck starts from random scores and stops at its count, or where it can be solved exactly.
A seat's targets come from its own later estimates, so it learns the worth of what it can know.
Some seats go to other kinds of player, so that it relies on no partner being like itself.
"""

from math import log
from typing import Any, Final

import numpy as np

from ..engine.counting import counted_move
from ..engine.endgame import solve
from ..engine.guess import guess_hands
from ..engine.jit import entry, kernel
from ..engine.mimic import mimicked_move
from ..engine.position import (
    Position,
    after,
    after_deal,
    hands_are_known,
    has_mesa,
    has_ronda,
    list_moves,
    new_deck,
    one,
    ranks_in,
    unseen_by,
)
from ..engine.tables import CARDS, HAND, TARGET
from ..engine.value import chance_at_count, estimate, estimate_moves, evaluate
from ..engine.workspace import MOST_INPUTS, Model, Work, draw, roll
from .observing import learn_clues, learn_habit

LESSON: Final = np.dtype(
    [
        ("inputs", "u2", (MOST_INPUTS,)),
        ("levels", "f4", (MOST_INPUTS,)),
        ("input_count", "i8"),
        ("target", "f8"),
        ("value", "f8"),
        ("best", "f8"),
        ("seat", "i8"),  # From the leader on.
    ],
    align=True,
)
MOST_LESSONS_A_DECK: Final = CARDS

_EVERY_SEAT: Final = -1  # Between deals all is public, and valued for the dealer's side.
_NETWORK, _COUNTER, _GREEDY, _MIMIC = range(4)
_GREEDY_SHARE: Final = 0.25  # Of the other kinds of player.
_LAMBDA: Final = 0.5
_BLUNDERS: Final = 0.03
_TEMPERATURE: Final = 0.015  # In log odds.


@kernel
def _pick(model: Model, work: Work, at: Position, hand: int, player: int) -> tuple[int, float]:
    """A move, and the value of the best one if the network chose. Row 0 is left with the moves."""
    total, best = list_moves(ranks_in(hand), at.table, at.last, work.moves[0]), 0.0
    work.move_count, move = total, work.moves[0, 0]
    if player == _NETWORK:
        best, top = estimate_moves(model, work, at, hand, 0)[1], -1e9
        for index in range(total if total > 1 else 0):
            odds = (work.values[0, index] + 1e-9) / (1 - work.values[0, index] + 1e-9)
            liking = log(odds) - _TEMPERATURE * log(-log(roll(work)))
            if liking > top:
                move, top = work.moves[0, index], liking
    else:
        move = counted_move(work, at, hand, 1.0 if player == _COUNTER else 0.0)
    if roll(work) < _BLUNDERS:
        move = work.moves[0, int(roll(work) * total)]
    return move, best


@kernel
def note(model: Model, work: Work, at: Position, hand: int, seat: int, lesson: Any) -> None:
    """Write the network's inputs and its answer in `lesson`. `guess_hands` comes first."""
    lesson.value = lesson.best = evaluate(model, work, at, hand)
    lesson.input_count, lesson.seat = work.input_count, seat
    for place in range(work.input_count):
        lesson.inputs[place] = work.inputs[place]
        lesson.levels[place] = work.levels[place]


@kernel
def random_start(work: Work, rules: int, seats: int) -> Position:
    scores = TARGET // 2 if roll(work) < 0.85 else 0
    return new_deck(rules, seats, 2 * int(roll(work) * scores), 2 * int(roll(work) * scores))


@kernel
def deal(work: Work, at: Position) -> tuple[int, int]:
    """Fill `work.dealt` from the leader on; return the seats with a ronda and sides with a mesa."""
    stock, rondas, mesas = unseen_by(at, 0), 0, 0
    for seat in range(at.seats):
        hand = work.dealt[seat] = draw(work, stock, HAND)
        stock -= hand
        rondas |= has_ronda(hand) << seat
        mesas |= has_mesa(hand) << seat % 2
    return rondas, mesas


@kernel
def _play_deck(
    model: Model, mimics: Any, work: Work, at: Position, lessons: Any, players: int, rate: float
) -> tuple[int, float]:
    """The number of lessons noted, and the chance of the leader's side where the deck stopped."""
    noted, hands = 0, work.dealt
    while at.deals:
        guess_hands(model, work, at, 0)
        note(model, work, at, 0, _EVERY_SEAT, lessons[noted])
        noted += 1
        rondas, mesas = deal(work, at)
        if mesas:
            return noted, 0.5 + 0.5 * (mesas & 1) - 0.5 * (mesas >> 1)
        at = after_deal(at, rondas)
        if at.mover.score == TARGET or at.other.score == TARGET:
            return noted, 1.0 if at.mover.score == TARGET else 0.0
        if hands_are_known(at):
            return noted, solve(model, work, at, hands[0], hands[1], 0.0, 1.0)
        for turn in range(at.seats * HAND):
            seat = turn % at.seats
            hand, player = hands[seat], players >> 2 * seat & 3
            if player == _MIMIC:
                move, best = mimicked_move(mimics[0], work, at, hand), 0.0
            else:
                move, best = _pick(model, work, at, hand, player)
                if rate:
                    learn_habit(model, work, at, hand, move, rate)
            at, hands[seat] = after(at, move, hand), hand - one(move & 15)
            if at.other.score == TARGET:
                return noted, 1.0 - seat % 2
            if player == _NETWORK and at.mover.held:
                note(model, work, at, hands[seat], seat, lessons[noted])
                lessons[noted].best = best
                noted += 1
                if rate and at.seats > 2:
                    learn_clues(model, work, at, seat, rate)
    return noted, chance_at_count(model, at)


@kernel
def _set_targets(work: Work, lessons: Any, seats: int, for_leader: float) -> None:
    """Each seat's return is carried back from the deck's end, from lesson to lesson."""
    returns = work.sums
    for seat in range(seats):
        returns[seat] = 1.0 - for_leader if seat % 2 else for_leader
    for index in range(len(lessons) - 1, -1, -1):
        lesson = lessons[index]
        if lesson.seat != _EVERY_SEAT:
            lesson.target = returns[lesson.seat]
            returns[lesson.seat] = lesson.best + _LAMBDA * (lesson.target - lesson.value)
            continue
        lesson.target = 0.0
        for seat in range(seats):
            lesson.target += (returns[seat] if seat % 2 else 1.0 - returns[seat]) / seats
        for_dealer = lesson.value + _LAMBDA * (lesson.target - lesson.value)
        for seat in range(seats):
            returns[seat] = for_dealer if seat % 2 else 1.0 - for_dealer


@entry
def play_decks(
    models: Any,
    mimics: Any,
    works: Any,
    lessons: Any,
    rules: int,
    seats: int,
    others: float,
    rate: float,
) -> int:
    """Fill `lessons` as far as whole decks fit, and return how many there are.

    `others` is the share of seats for counting and greedy players. If `mimics` holds a mimic, it
    takes one seat of every deck. `rate` is that at which the habits and the clues learn.
    """
    filled, work = 0, works[0]
    while filled + MOST_LESSONS_A_DECK <= len(lessons):
        at, players = random_start(work, rules, seats), 0
        for seat in range(seats):
            if roll(work) < others:
                players |= (_GREEDY if roll(work) < _GREEDY_SHARE else _COUNTER) << 2 * seat
        if len(mimics):
            players |= _MIMIC << 2 * int(roll(work) * seats)
        noted, for_leader = _play_deck(models[0], mimics, work, at, lessons[filled:], players, rate)
        _set_targets(work, lessons[filled : filled + noted], seats, for_leader)
        filled += noted
    return filled


@entry
def tabulate_decks(models: Any, works: Any, rules: int, seats: int) -> None:
    """Copy the network's chances before a deck into the table that the count reads."""
    model = models[0]
    for leader in range(TARGET // 2):
        for dealer in range(TARGET // 2):
            at = new_deck(rules, seats, 2 * leader, 2 * dealer)
            model.decks[leader, dealer] = estimate(model, works[0], at, at.out)
