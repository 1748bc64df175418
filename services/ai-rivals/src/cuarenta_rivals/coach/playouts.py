"""Playing the rest of a deal or a deck many times over, as machine code.

Each seat decides from its own hand alone. In the deal under way the reviewed seat plays what the
network likes best. Every other play is drawn by the engine's habits.
"""

from typing import Any, Final

import numpy as np

from ..engine.jit import entry, kernel
from ..engine.position import (
    Position,
    after,
    after_deal,
    has_ronda,
    kind_of,
    list_moves,
    one,
    ranks_in,
    scores_after_count,
)
from ..engine.rollouts import habitual_move
from ..engine.tables import CAIDA, CARDS, COUNT_ROW, GAME_NUMBER, TARGET
from ..engine.turn import present, start_of_deal
from ..engine.value import estimate, estimate_moves
from ..engine.workspace import Model, Work, roll

PLAYOUT: Final = np.dtype(
    [
        # Our side's of winning the match from there, by the network.
        ("chance", "f4"),
        # By side, ours first. The scores include what the count of the piles gave, if it came.
        ("scores", "i1", (2,)),
        ("piles", "i1", (2,)),
        ("caidas", "i1", (2,)),
        ("count_points", "i1", (2,)),
        ("count_refused", "i1", (2,)),
        ("move_count", "i1"),
        ("moves", "i2", (CARDS,)),
    ],
    align=True,
)
"""How one play-out ended, and the moves that led there."""

MEMO: Final = np.dtype([("path", "i8"), ("move", "i8"), ("chance", "f8")], align=True)
"""What the network made of the position that a run of plays led to. `path` is the run's hash.

The network is the dearest part of a play-out, and many samples go the same way. It never sees a
hidden card, so its answer for one of them holds for the others.
"""
MEMOS: Final = 1 << 14
_HASH_FACTOR: Final = 6364136223846793005


@kernel
def _longer(path: int, happening: int) -> int:
    return (path + happening + 1) * _HASH_FACTOR


@kernel
def _slot(path: int) -> int:
    """By the hash's high bits, which are the best mixed."""
    return path >> 40 & MEMOS - 1


@kernel
def _favourite(model: Model, work: Work, at: Position, hand: int) -> int:
    if list_moves(ranks_in(hand), at.table, at.last, work.moves[1]) == 1:
        return int(work.moves[1, 0])
    _, best = estimate_moves(model, work, at, hand, 1)
    place = 0
    while work.values[1, place] < best:
        place += 1
    return int(work.moves[1, place])


@kernel
def _note_ending(at: Position, side: int, playout: Any) -> None:
    """`side` is the mover's, which between deals is the leader's."""
    scores = at.mover.score, at.other.score
    if at.deals == 0 and at.mover.held == 0 and max(scores) < TARGET:
        before, scores = scores, scores_after_count(at)
        for place in range(2):
            claimed = COUNT_ROW[at.rules, at.mover.pile, at.other.pile, place] > 0
            judged = place == 0 or scores[0] < TARGET
            points = scores[place] - before[place]
            playout.count_points[side ^ place] = points
            playout.count_refused[side ^ place] = claimed and judged and points == 0
    playout.scores[side], playout.scores[1 - side] = scores
    playout.piles[side], playout.piles[1 - side] = at.mover.pile, at.other.pile


@kernel
def _play_out(
    model: Model, work: Work, at: Position, move: int, deals: Any, memos: Any, playout: Any
) -> None:
    hands, plays, path = work.dealt, 0, 0
    for deal in range(len(deals)):
        rondas = 0
        for place in range(at.seats):
            holder = (plays + place) % at.seats
            hands[holder] = deals[deal, holder]
            rondas |= has_ronda(hands[holder]) << place
        if deal:
            at, path = after_deal(at, rondas), _longer(path, rondas)
        while at.mover.held and max(at.mover.score, at.other.score) < TARGET:
            holder, luck = plays % at.seats, roll(work)
            hand = hands[holder]
            if holder or deal:
                move = habitual_move(model, work, at, hand, luck)
            elif plays:
                memo = memos[_slot(path)]
                if memo.path != path:
                    memo.path, memo.move = path, _favourite(model, work, at, hand)
                move = memo.move
            # The kind is part of the path, since a hidden hand decides if a caida is de ronda.
            kind = kind_of(at, move, hand + at.mover.played)
            path = _longer(_longer(path, move), kind)
            playout.caidas[holder % 2] += kind >= CAIDA
            playout.moves[plays] = move
            at, hands[holder], plays = after(at, move, hand), hand - one(move & 15), plays + 1
        if max(at.mover.score, at.other.score) == TARGET:
            break
    playout.move_count = plays
    _note_ending(at, plays % 2, playout)
    memo = memos[_slot(path)]
    if memo.path != path:
        # The match or the deal is over, so no hand matters.
        memo.path = path
        memo.chance = 0.0 if at.mover.score == TARGET else estimate(model, work, at, 0)
    playout.chance = memo.chance if plays % 2 else 1.0 - memo.chance


@entry
def play_out_all(
    models: Any, works: Any, turn: Any, move: int, deals: Any, memos: Any, playouts: Any
) -> None:
    """Fill a zeroed `PLAYOUT` for each sample, beginning with `move`. `memos` starts zeroed too.

    `deals` has the hands by sample, by deal from the present one on, and by the turns until the
    seat plays. A sample has the same luck for every `move`, which leaves less noise between them.
    """
    if len(deals) == 0:
        return
    work, at = works[0], present(start_of_deal(turn), turn)
    model = models[GAME_NUMBER[at.rules, at.seats]]
    for sample in range(len(deals)):
        work.dice = np.uint64(sample)
        _play_out(model, work, at, move, deals[sample], memos, playouts[sample])
