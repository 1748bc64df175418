"""The engine's belief and expectimax, with a mimic of the rival in place of the habits.

The habits give every hand's replies from a few dozen urges. A mimic must be asked hand by hand,
which is several times slower, and much nearer to what the rival does.
"""

from typing import Any, Final

from ..engine.belief import believe
from ..engine.jit import entry, kernel, recursive
from ..engine.position import (
    MOST_MOVES,
    Position,
    after,
    kind_of,
    list_moves,
    one,
    ranks_in,
    unseen_by,
)
from ..engine.search import MARGIN
from ..engine.tables import CAIDA_DE_RONDA, HAND, TARGET
from ..engine.turn import DE_RONDA, MY_HAND, first_play_of_deal, start_of_deal
from ..engine.value import estimate, estimate_moves
from ..engine.workspace import MOST_HANDS, Model, Work
from ..training.mimic import ROW, foresee

ODDS_SHAPE: Final = (HAND + 1, 2 * MOST_MOVES, MOST_HANDS)
"""By the cards that the rival holds, its reply, and its hand: their weight together."""

_DEPTH: Final = 100.0  # As a rival's dial.
_ROOT_MARGIN: Final = 0.25
_MOST_SEARCHED: Final = 400  # Hands.
_WHIM: Final = 0.003  # No play rules a hand out, since the mimic may be wrong.
_UNLIKELY: Final = 0.04  # A reply with less of a hand's chance isn't searched for that hand.


@kernel
def _after_play(at: Position, play: int) -> Position:
    """`play` is as a turn holds it. Of the hand, only whether it made a ronda's caida matters."""
    move = play & ~DE_RONDA
    return after(at, move, 3 * one(move & 15) * (play >= DE_RONDA) - at.mover.played)


@kernel
def _believe(mimic: Model, work: Work, now: Position, turn: Any) -> int:
    """List the rival's hands, each by how likely the mimic was to play as the rival did."""
    at, first, rival = start_of_deal(turn), first_play_of_deal(turn), now.other
    # Told of no play in this deal, the engine's belief goes by the cards and the ronda alone.
    total = believe(mimic, work, now, now, turn[:first])
    hands, weights = work.hands[rival.held], work.weights[rival.held]
    for place in range(first, len(turn)):
        move = turn[place] & ~DE_RONDA
        for index in range(total if (len(turn) - place) % 2 else 0):
            dealt = hands[index] + rival.played
            if (kind_of(at, move, dealt) == CAIDA_DE_RONDA) != (turn[place] >= DE_RONDA):
                weights[index] = 0.0
                continue
            for option in range(foresee(mimic, work, at, dealt - at.mover.played)):
                if work.moves[ROW, option] == move:
                    weights[index] *= work.values[ROW, option] + _WHIM
        at = _after_play(at, turn[place])
    return total


@kernel
def _thin_out(work: Work, held: int, total: int) -> int:
    """Let one light hand stand for several, by systematic sampling; return how many are left."""
    hands, weights, least = work.hands[held], work.weights[held], 0.0
    for index in range(total):
        least += weights[index] / _MOST_SEARCHED
    kept, gathered = 0, least / 2
    for index in range(total):
        gathered += min(weights[index], least)
        if gathered >= least:
            hands[kept], weights[kept] = hands[index], max(weights[index], least)
            kept, gathered = kept + 1, gathered - least
    return kept


@kernel
def _share_out(mimic: Model, work: Work, odds: Any, at: Position, unseen: int, hands: int) -> int:
    """Fill `odds` for the mover's hands; return how many replies there are.

    A caida from a ronda scores otherwise, so each move is two replies: without one, and with.
    """
    held = at.mover.held
    moves = work.moves[held + at.other.held]
    replies = 2 * list_moves(ranks_in(unseen), at.table, at.last, moves)
    for reply in range(replies):
        for index in range(hands):
            odds[held, reply, index] = 0.0
    for index in range(hands):
        hand, shares = work.hands[held, index], work.values[ROW]
        options, kept = foresee(mimic, work, at, hand), 0.0
        for option in range(options):
            shares[option] *= shares[option] >= _UNLIKELY
            kept += shares[option]
        for option in range(options):
            move, place = work.moves[ROW, option], 0
            while moves[place] != move:
                place += 1
            reply = 2 * place + (kind_of(at, move, hand + at.mover.played) == CAIDA_DE_RONDA)
            odds[held, reply, index] = work.weights[held, index] * shares[option] / kept
    return replies


@recursive
def _expect(
    model: Model,
    mimic: Model,
    work: Work,
    odds: Any,
    at: Position,
    hand: int,
    hands: int,
    depth: float,
) -> float:
    """Our chance with `hand` kept and the rival to play, from one of its first `hands` hands."""
    held, row = at.mover.held, at.mover.held + at.other.held
    if held == 0 or at.other.score == TARGET:
        return estimate(model, work, at, hand)
    weight, expected = 0.0, 0.0
    for index in range(hands):
        weight += work.weights[held, index]
    for reply in range(_share_out(mimic, work, odds, at, unseen_by(at, hand), hands)):
        move, left, chance = work.moves[row, reply // 2], 0, 0.0
        for index in range(hands):
            if odds[held, reply, index] > 0.0:
                work.hands[held - 1, left] = work.hands[held, index] - one(move & 15)
                work.weights[held - 1, left] = odds[held, reply, index]
                left, chance = left + 1, chance + odds[held, reply, index] / weight
        if left == 0:
            continue
        then = _after_play(at, move + DE_RONDA * (reply % 2))
        if hand == 0 or then.other.score == TARGET:
            expected += chance * (1.0 - estimate(model, work, then, 0))
            continue
        total, best = estimate_moves(model, work, then, hand, row - 1)
        if held > 1 and depth * chance >= 1.0:
            floor, best = best - MARGIN * best * (1.0 - best), 0.0
            for index in range(total):
                mine = work.moves[row - 1, index]
                if work.values[row - 1, index] >= floor:
                    on, rest = after(then, mine, hand), hand - one(mine & 15)
                    value = _expect(model, mimic, work, odds, on, rest, left, depth * chance)
                    best = max(best, value)
        expected += chance * best
    return expected


@entry
def respond(models: Any, mimics: Any, works: Any, odds: Any, turn: Any) -> int:
    """The best move, before a deck's last deal.

    `turn` has the scores from before this deal's plays, so that each of the rival's is judged at
    the scores that it saw.
    """
    model, mimic, work = models[0], mimics[0], works[0]
    hand, at = turn[MY_HAND], start_of_deal(turn)
    for place in range(first_play_of_deal(turn), len(turn)):
        at = _after_play(at, turn[place])
    total, best = estimate_moves(model, work, at, hand, 0)
    floor, contenders = best - _ROOT_MARGIN * best * (1.0 - best), 0
    for index in range(total):
        contenders += work.values[0, index] >= floor
    hands = _thin_out(work, at.other.held, _believe(mimic, work, at, turn)) if contenders > 1 else 0
    choice, most = 0, -1.0
    for index in range(total):
        move, value = work.moves[0, index], work.values[0, index]
        if value < floor:
            continue
        if contenders > 1:
            then, rest = after(at, move, hand), hand - one(move & 15)
            value = _expect(model, mimic, work, odds, then, rest, hands, _DEPTH)
        if value > most:
            choice, most = move, value
    return choice
