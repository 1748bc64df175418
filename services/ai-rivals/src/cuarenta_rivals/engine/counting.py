"""The arena's baselines `counter` and `sampler`, which play for points and cards."""

from math import comb
from typing import Any, Final

import numpy as np

from .deals import deal_at_random
from .jit import entry, kernel
from .position import (
    Position,
    after,
    cards_unplayed,
    count,
    haul,
    kind_of,
    list_moves,
    next_seat,
    one,
    ranks_in,
    table_after,
    unseen_by,
)
from .tables import AFTER_PLAY, CAIDA, CARDS, CLEARERS, HAND, LAY, LIMPIA, LOWEST, TARGET
from .turn import MY_HAND, present, start_of_deal
from .workspace import Work, roll

_SAMPLES: Final = 150
_POINTS_A_CARD: Final = 0.4

# By the cards unseen, those of them that are wanted, and a hand's size: the chance of any in it.
_HOLDS_ANY: Final = np.zeros((CARDS + 1, CARDS + 1, HAND + 1))
for _unseen in range(CARDS + 1):
    for _wanted in range(_unseen + 1):
        for _held in range(min(HAND, _unseen) + 1):
            _misses = comb(_unseen - _wanted, _held) / comb(_unseen, _held)
            _HOLDS_ANY[_unseen, _wanted, _held] = 1 - _misses


@kernel
def counted_worth(at: Position, move: int, hand: int, caution: float) -> float:
    """A move's points and cards, less `caution` times what the next seat is likely to score."""
    rival, unseen, hidden = next_seat(at), unseen_by(at, hand), cards_unplayed(at) - at.mover.held
    kind, score = kind_of(at, move, hand + at.mover.played), at.mover.score
    clearers, falling, clearing = CLEARERS[table_after(at.table, move)], 0, 0
    if kind == LAY:
        clearers, falling = clearers & ~(1 << move), count(unseen, move)
    while clearers:
        clearing += count(unseen, LOWEST[clearers])
        clearers &= clearers - 1
    falls = _HOLDS_ANY[hidden, falling, rival.held]
    clears = _HOLDS_ANY[hidden, falling + clearing, rival.held] - falls
    caida = AFTER_PLAY[at.rules, CAIDA, rival.score] - rival.score
    limpia = AFTER_PLAY[at.rules, LIMPIA, rival.score] - rival.score
    gain = AFTER_PLAY[at.rules, kind, score] - score + _POINTS_A_CARD * haul(move)
    return float(gain - caution * (caida * falls + limpia * clears))


@kernel
def counted_move(work: Work, at: Position, hand: int, caution: float) -> int:
    """The move of the most `counted_worth`. The dice break ties."""
    moves = work.moves[1]
    total = list_moves(ranks_in(hand), at.table, at.last, moves)
    if total == 1:
        return int(moves[0])
    best, most = 0, -1e9
    for index in range(total):
        move = moves[index]
        worth = counted_worth(at, move, hand, caution) + 1e-6 * roll(work)
        if worth > most:
            best, most = move, worth
    return best


@kernel
def _play_out(work: Work, start: Position, move: int) -> float:
    """What the mover's side gains by the deal's end, when every seat counts after `move`."""
    at, hands, turns = start, work.samples[0], 0
    for holder in range(at.seats):
        hands[holder] = work.dealt[holder]
    holder = 0
    while True:
        at = after(at, move, hands[holder])
        hands[holder] -= one(move & 15)
        turns, holder = turns + 1, holder + 1 if holder + 1 < at.seats else 0
        if at.mover.held == 0 or at.other.score == TARGET:
            break
        move = counted_move(work, at, hands[holder], 1.0)
    lead = at.other.score - at.mover.score + _POINTS_A_CARD * (at.other.pile - at.mover.pile)
    if at.other.score == TARGET:
        lead = TARGET
    return lead if turns % 2 else -lead


@entry
def choose_by_counting(works: Any, turn: Any, dice: int, sampled: bool) -> int:
    """The counter's move or, if `sampled`, the one that does best in random deals."""
    work, hand, at = works[0], turn[MY_HAND], present(start_of_deal(turn), turn)
    work.dice = dice
    moves, sums = work.moves[0], work.values[0]
    total = list_moves(ranks_in(hand), at.table, at.last, moves)
    if not sampled or total == 1:
        return counted_move(work, at, hand, 1.0)
    for index in range(total):
        sums[index] = 0.0
    for _ in range(_SAMPLES):
        deal_at_random(work, at, hand)
        for index in range(total):
            sums[index] += _play_out(work, at, moves[index])
    best = 0
    for index in range(total):
        if sums[index] > sums[best]:
            best = index
    return int(moves[best])
