"""From a turn and a rival's dials to one move."""

from math import log
from typing import Any, Final

from .belief import believe
from .deals import draw_deals
from .dials import Dials
from .endgame import solve
from .guess import guess_hands
from .jit import kernel
from .position import (
    NO_RANK,
    Position,
    after,
    count,
    hands_are_known,
    haul,
    kind_of,
    list_moves,
    one,
    ranks_in,
    unseen_by,
)
from .read_search import expect_read
from .reading import read_hands, thin_out
from .rollouts import roll_out_moves
from .search import expect
from .tables import CAIDA, CAPTURERS, CLEARERS, LIMPIA, RANKS, SIZE, TARGET
from .turn import MY_HAND, misremember, present, start_of_deal, without_tells
from .value import estimate_moves
from .workspace import MOST_SAMPLES, Model, Work, roll

_POINTS_A_CARD: Final = 0.5
_LOG_ODDS_A_POINT: Final = 0.15
_ROOT_MARGIN: Final = 0.2
_SAMPLES_A_DEPTH: Final = 6
_MIMIC_DEPTH: Final = 0.5  # Of the dial, since a mimic is slower to ask than the habits.
_HOPE: Final = 0.002
_TIE_BREAK: Final = 1e-6  # Between plays of one chance, points and cards decide.


@kernel
def _solve_moves(model: Model, work: Work, at: Position, hand: int, hope: float) -> None:
    """Value the last deal's moves. With `hope`, more ways for the other to err break ties."""
    other_hand = unseen_by(at, hand)
    work.hand_count, work.hands[at.other.held, 0], work.weights[at.other.held, 0] = 1, other_hand, 1
    for index in range(work.move_count):
        move = work.moves[0, index]
        then, rest = after(at, move, hand), hand - one(move & 15)
        if hope == 0.0 or other_hand == 0 or then.other.score == TARGET:
            work.values[0, index] = 1.0 - solve(model, work, then, other_hand, rest, 0.0, 1.0)
            continue
        replies = work.moves[then.mover.held + then.other.held]
        total = list_moves(ranks_in(other_hand), then.table, then.last, replies)
        worst, mean = 1.0, 0.0
        for place in range(total):
            reply = replies[place]
            next_at, kept = after(then, reply, other_hand), other_hand - one(reply & 15)
            value = solve(model, work, next_at, rest, kept, 0.0, 1.0)
            worst, mean = min(worst, value), mean + value / total
        work.values[0, index] = worst + hope * (mean - worst)


@kernel
def _search_moves(
    model: Model,
    mimic: Model,
    work: Work,
    start: Position,
    at: Position,
    turn: Any,
    depth: float,
    dials: Dials,
    every: bool,
) -> None:
    """Unless `every` move is wanted, those that the network puts far behind are given up."""
    hand = turn[MY_HAND]
    total, best = estimate_moves(model, work, at, hand, 0)
    floor = 0.0 if every else best - _ROOT_MARGIN * best * (1.0 - best)
    contenders = 0
    for index in range(total):
        contenders += work.values[0, index] >= floor
    if not every and (depth == 0.0 or contenders == 1):
        return
    reads = dials.reading > 0.0 and depth > 0.0
    if reads:
        listed = read_hands(model, mimic, work, start, at, turn, dials.respect)
        work.hand_count = thin_out(work, at.other.held, listed, dials.reading)
    elif every or at.seats == 2:
        work.hand_count = believe(model, work, start, at, turn)
    if depth > 0.0 and at.seats > 2:
        wanted = min(int(_SAMPLES_A_DEPTH * depth) + 1, MOST_SAMPLES)
        work.sample_count = draw_deals(model, work, start, at, turn, wanted)
        roll_out_moves(model, work, at, hand, every)
        return
    # No hand fits where what it misremembers can't be squared with a ronda.
    if depth == 0.0 or work.hand_count == 0:
        return
    for index in range(total):
        move, value = work.moves[0, index], 0.0
        if work.values[0, index] >= floor:
            then, rest = after(at, move, hand), hand - one(move & 15)
            if reads:
                reach = _MIMIC_DEPTH * depth
                value = expect_read(model, mimic, work, then, rest, work.hand_count, reach)
            else:
                value = expect(model, work, then, rest, work.hand_count, depth)
        work.values[0, index] = value


@kernel
def _taste(model: Model, work: Work, at: Position, move: int, hand: int, dials: Dials) -> float:
    """What a rival's style adds to a move, in points."""
    then, rest = after(at, move, hand), hand - one(move & 15)
    guess_hands(model, work, then, rest)
    liking = dials.cards * haul(move)
    for rank in range(RANKS):
        if (ranks_in(rest) & ~CAPTURERS[then.table]) >> rank & 1:
            liking += dials.prey * work.holds[at.seats - 2, rank]
    if kind_of(at, move, hand) == LIMPIA:
        liking += 2 * dials.sweep
    elif CLEARERS[then.table] & ranks_in(rest):
        liking += dials.sweep
    liking -= dials.sweep * SIZE[then.table] / 4
    if then.last != NO_RANK:
        risk = work.holds[0, then.last]
        liking += dials.bait * (count(rest, then.last) > 0) - dials.safety * risk
    return float(liking)


@kernel
def _favourite(model: Model, work: Work, at: Position, hand: int, dials: Dials) -> int:
    """Noise is Gumbel's, so plays of nearly equal worth are mixed by softmax."""
    first = work.moves[0, 0]  # A caida, if there is one.
    can_fall = kind_of(at, first, hand) >= CAIDA
    if can_fall and dials.foresight < 1.0:
        return int(first)
    sure = can_fall or (hands_are_known(at) and dials.depth > 0.0)
    favourite, most = 0, -1e9
    for index in range(work.move_count):
        move, value = work.moves[0, index], work.values[0, index]
        score = after(at, move, hand).other.score
        if score == TARGET:
            return int(move)
        instinct = score - at.mover.score + _POINTS_A_CARD * haul(move)
        judgement = log((value + 1e-4) / (1.0 - value + 1e-4)) / _LOG_ODDS_A_POINT
        liking = judgement + (1.0 - dials.foresight + _TIE_BREAK) * (instinct - judgement)
        if not sure:
            taste = _taste(model, work, at, move, hand, dials)
            liking += taste - dials.noise * log(-log(roll(work)))
        if liking > most:
            favourite, most = move, liking
    return favourite


@kernel
def choose(model: Model, mimic: Model, work: Work, turn: Any, dials: Dials, every: bool) -> int:
    """The move to make. With `every`, row 0 of the workspace is left with each move's chance."""
    hand = turn[MY_HAND]
    start = misremember(work, start_of_deal(turn), turn, dials.memory)
    at = present(start, turn)
    work.move_count = list_moves(ranks_in(hand), at.table, at.last, work.moves[0])
    if work.move_count == 1 and not every:
        return int(work.moves[0, 0])

    depth, work.sample_count = dials.depth, 0
    if roll(work) > dials.inference:
        at, depth = without_tells(at), 0.0
    if hands_are_known(at):
        _solve_moves(model, work, at, hand, 0.0 if every or depth == 0.0 else _HOPE)
    else:
        _search_moves(model, mimic, work, start, at, turn, depth, dials, every)
    return _favourite(model, work, at, hand, dials)
