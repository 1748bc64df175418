"""A turn as the kernels get it: one array of integers, holding only what its seat may know."""

from typing import Any, Final

from .jit import kernel
from .position import (
    Position,
    Seat,
    after,
    after_deal,
    count,
    has_mesa,
    list_moves,
    new_deck,
    one,
    packed,
    table_after,
    unpacked,
    unseen_by,
)
from .tables import CARDS, GAME_NUMBER, HAND, MOST_SEATS, RANKS, TARGET
from .workspace import Work, draw, roll

# The array's fields. The deck's plays so far follow them, each a move. `RONDAS` is as
# `after_deal` takes it.
MY_HAND, MY_SCORE, OTHER_SCORE, RONDAS, RULESET, SEATS, PLAYS = range(7)
DE_RONDA: Final = 1 << 14
"""Added to a play that was awarded a caida de ronda."""
LONGEST: Final = PLAYS + CARDS - 1


@kernel
def is_sound(work: Work, turn: Any) -> bool:
    """Whether the turn could occur. Kernels check no bounds, so they are given no other."""
    if not (0 <= turn[RULESET] < len(GAME_NUMBER) and 0 <= turn[SEATS] <= MOST_SEATS):
        return False
    if GAME_NUMBER[turn[RULESET], turn[SEATS]] < 0:
        return False
    table, cards, moves, played = 0, turn[MY_HAND], work.moves[0], work.dealt
    for place in range(PLAYS, len(turn)):
        move, legal = turn[place] & ~DE_RONDA, False
        for index in range(list_moves(1 << (move & 15), table, RANKS, moves)):
            legal |= moves[index] == move
        if not legal or count(cards, move & 15) >= 4:
            return False
        table, cards = table_after(table, move), cards + one(move & 15)
        # No seat plays four of a rank in a deal, since that mesa would have ended the match.
        seat, in_deal = (place - PLAYS) % turn[SEATS], (place - PLAYS) % (turn[SEATS] * HAND)
        played[seat] = one(move & 15) + (played[seat] if in_deal > seat else 0)
        if has_mesa(played[seat]):
            return False
    held = 0
    for rank in range(RANKS):
        held += count(turn[MY_HAND], rank)
    return bool(
        held == HAND - (len(turn) - PLAYS) // turn[SEATS] % HAND
        and not has_mesa(turn[MY_HAND])
        and 0 <= turn[MY_SCORE] < TARGET
        and 0 <= turn[OTHER_SCORE] < TARGET
    )


@kernel
def first_play_of_deal(turn: Any) -> int:
    return int(len(turn) - (len(turn) - PLAYS) % (turn[SEATS] * HAND))


@kernel
def _changed(
    at: Position, mover: Seat, other: Seat, following: int, partner: int, out: int
) -> Position:
    return Position(
        mover, other, following, partner, at.table, at.last, out, at.deals, at.rules, at.seats
    )


@kernel
def _scored(seat: Seat, score: int) -> Seat:
    return Seat(score, seat.pile, seat.held, seat.played, seat.ronda, seat.declined, seat.passed)


@kernel
def rescored(at: Position, mover_score: int, other_score: int) -> Position:
    mover, other = _scored(at.mover, mover_score), _scored(at.other, other_score)
    return _changed(at, mover, other, at.following, at.partner, at.out)


@kernel
def _with_scores(at: Position, turn: Any, place: int) -> Position:
    """Today's scores serve for the whole deal: they are all that the turn holds."""
    theirs = (len(turn) - place) % 2
    return rescored(at, turn[MY_SCORE + theirs], turn[OTHER_SCORE - theirs])


@kernel
def step(at: Position, turn: Any, place: int) -> Position:
    """The position after the play at `place`."""
    return _with_scores(after(at, turn[place] & ~DE_RONDA, 0), turn, place + 1)


@kernel
def start_of_deal(turn: Any) -> Position:
    first = first_play_of_deal(turn)
    at = new_deck(turn[RULESET], turn[SEATS], 0, 0)
    for place in range(PLAYS, first):
        if at.mover.held == 0:
            at = after_deal(at, 0)
        at = step(at, turn, place)
    return _with_scores(after_deal(at, turn[RONDAS]), turn, first)


@kernel
def present(start: Position, turn: Any) -> Position:
    at = start
    for place in range(first_play_of_deal(turn), len(turn)):
        at = step(at, turn, place)
    return at


@kernel
def misremember(work: Work, start: Position, turn: Any, memory: float) -> Position:
    """`start` with some of the cards in the piles swapped for others that could be there."""
    forgotten, total = 0, 0
    for rank in range(RANKS):
        for _ in range(count(start.out, rank) - (start.table >> rank & 1)):
            if roll(work) > memory:
                forgotten += one(rank)
                total += 1
    candidates = unseen_by(present(start, turn), turn[MY_HAND]) + forgotten
    out = start.out - forgotten + draw(work, candidates, total)
    return _changed(start, start.mover, start.other, start.following, start.partner, out)


@kernel
def _untold(seat: Seat) -> Seat:
    return Seat(seat.score, seat.pile, seat.held, seat.played, 0, 0, 0)


@kernel
def without_tells(at: Position) -> Position:
    following = packed(_untold(unpacked(at.following, at.other)))
    partner = packed(_untold(unpacked(at.partner, at.mover)))
    return _changed(at, at.mover, _untold(at.other), following, partner, at.out)
