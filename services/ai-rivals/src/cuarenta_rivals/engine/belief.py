"""Every hand that the next seat may hold, weighed by Bayes' rule.

`work.hands[n]` and `work.weights[n]` list them for a seat that holds `n` cards.
"""

from itertools import combinations_with_replacement
from typing import Any, Final

import numpy as np

from .habits import urge
from .jit import kernel
from .position import (
    Position,
    count,
    has_mesa,
    has_ronda,
    kind_of,
    list_moves,
    next_seat,
    ranks_in,
    unseen_by,
)
from .tables import CAIDA_DE_RONDA, CHOOSE, HAND, LOWEST, RANKS
from .turn import DE_RONDA, MY_HAND, first_play_of_deal, step
from .workspace import MOST_HANDS, Model, Work

_ALL_HANDS: Final = np.zeros((HAND + 1, MOST_HANDS), np.int64)
_HAND_COUNTS: Final = np.zeros(HAND + 1, np.int64)
for _held in range(HAND + 1):
    _hands = [
        sum(1 << 4 * rank for rank in ranks)
        for ranks in combinations_with_replacement(range(RANKS), _held)
    ]
    _ALL_HANDS[_held, : len(_hands)], _HAND_COUNTS[_held] = _hands, len(_hands)

_GUARDS: Final = 0x8888888888


@kernel
def weigh_moves(model: Model, work: Work, at: Position, unseen: int) -> int:
    """List the moves that the mover may have, with their urges; return how many."""
    held = at.mover.held
    moves = work.moves[held + at.other.held]
    total = list_moves(ranks_in(unseen), at.table, at.last, moves)
    for rank in range(RANKS):
        for copies in range(4):
            work.rank_urges[rank, copies] = 0.0
    for index in range(total):
        rank = moves[index] & 15
        for copies in range(1, 4):
            possible = copies <= min(held, count(unseen, rank))
            odds = urge(model, work, at, moves[index], copies) if possible else 0.0
            work.urges[held, index, copies] = odds
            work.rank_urges[rank, copies] += odds
    return total


@kernel
def place_of(work: Work, at: Position, move: int) -> int:
    """Among the moves that `weigh_moves` listed."""
    place = 0
    while work.moves[at.mover.held + at.other.held, place] != move:
        place += 1
    return place


@kernel
def weigh_play(model: Model, work: Work, at: Position, unseen: int, move: int) -> int:
    """As `weigh_moves`, where `move` was made; return its place among them."""
    weigh_moves(model, work, at, unseen)
    return place_of(work, at, move)


@kernel
def total_urge(work: Work, hand: int) -> float:
    """Of all the moves of `hand`, in the position last given to `weigh_moves`."""
    total = 0.0
    for rank in range(RANKS):
        total += work.rank_urges[np.uint64(rank), np.uint64(hand >> 4 * rank & 3)]
    return total


@kernel
def list_hands(work: Work, at: Position, unseen: int) -> int:
    """The hands that fit the cards seen and the ronda announced or not, by their odds."""
    seat, total = next_seat(at), 0
    for index in range(_HAND_COUNTS[seat.held]):
        hand = _ALL_HANDS[seat.held, index]
        dealt = hand + seat.played
        fits = ((unseen | _GUARDS) - hand) & _GUARDS == _GUARDS
        if fits and not has_mesa(dealt) and has_ronda(dealt) == (seat.ronda == 1):
            ways, ranks = 1.0, ranks_in(dealt)
            while ranks:
                rank = LOWEST[ranks]
                ranks &= ranks - 1
                ways *= CHOOSE[count(unseen + seat.played, rank), count(dealt, rank)]
            work.hands[seat.held, total], work.weights[seat.held, total] = hand, ways
            total += 1
    return total


@kernel
def believe(model: Model, work: Work, start: Position, now: Position, turn: Any) -> int:
    """List the next seat's hands, each by how likely it was to play as it did."""
    seat, unseen = next_seat(now), unseen_by(now, turn[MY_HAND])
    held = seat.held
    hands, weights = work.hands[held], work.weights[held]
    total, at = list_hands(work, now, unseen), start
    for place in range(first_play_of_deal(turn), len(turn)):
        if (len(turn) - place + 1) % now.seats == 0:
            move, since = turn[place] & ~DE_RONDA, seat.played - at.mover.played
            made, kept = weigh_play(model, work, at, unseen + since, move), 0
            for index in range(total):
                hand = hands[index]
                kind = kind_of(at, move, hand + seat.played)
                if (kind == CAIDA_DE_RONDA) == (turn[place] >= DE_RONDA):
                    odds = work.urges[at.mover.held, made, count(hand + since, move & 15)]
                    weights[kept] = weights[index] * odds / total_urge(work, hand + since)
                    hands[kept] = hand
                    kept += 1
            total = kept
        at = step(at, turn, place)
    return total
