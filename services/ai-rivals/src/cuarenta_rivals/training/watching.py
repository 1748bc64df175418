"""Teaching a mimic: turns to put to a rival, and lessons from what the rival played in them."""

from math import log
from typing import Any

from ..engine.answers import DICE, LENGTH, TURN
from ..engine.jit import entry, kernel
from ..engine.mimic import ROW, foresee, mimicked_move
from ..engine.position import Position, after, after_deal, kind_of, list_moves, one, ranks_in
from ..engine.tables import CAIDA_DE_RONDA, CARDS, HAND, TARGET
from ..engine.turn import (
    DE_RONDA,
    MY_HAND,
    MY_SCORE,
    OTHER_SCORE,
    PLAYS,
    RONDAS,
    RULESET,
    SEATS,
    present,
    start_of_deal,
)
from ..engine.workspace import Model, Work, roll
from .selfplay import deal, note, random_start


@kernel
def _is_a_choice(work: Work, at: Position, hand: int) -> bool:
    """Nothing is learned where there is one move, or one that wins the match."""
    total = list_moves(ranks_in(hand), at.table, at.last, work.moves[0])
    for index in range(total):
        if after(at, work.moves[0, index], hand).other.score == TARGET:
            return False
    return total > 1


@kernel
def _list_deck(mimic: Model, work: Work, at: Position, rows: Any, turn: Any) -> int:
    """The choices of one deck, as far as its last deal. `turn` gathers the plays."""
    filled, length, hands = 0, PLAYS, work.dealt
    while at.deals > 1:
        turn[RONDAS], mesas = deal(work, at)
        at = after_deal(at, turn[RONDAS])
        for play in range(2 * HAND):
            if mesas or max(at.mover.score, at.other.score) == TARGET:
                return filled
            hand = turn[MY_HAND] = hands[play % 2]
            if _is_a_choice(work, at, hand):
                turn[MY_SCORE], turn[OTHER_SCORE] = at.mover.score, at.other.score
                rows[filled, DICE], rows[filled, LENGTH] = int(roll(work) * 2**40), length
                for place in range(length):
                    rows[filled, TURN + place] = turn[place]
                filled += 1
            move = mimicked_move(mimic, work, at, hand)
            de_ronda = kind_of(at, move, hand + at.mover.played) == CAIDA_DE_RONDA
            turn[length], length = move + DE_RONDA * de_ronda, length + 1
            at, hands[play % 2] = after(at, move, hand), hand - one(move & 15)
    return filled


@entry
def list_turns(mimics: Any, works: Any, rules: int, rows: Any) -> int:
    """Fill `rows` with questions from decks that the mimic plays; return how many there are."""
    filled, turn = 0, rows[-1]  # No question reaches the last row.
    turn[RULESET], turn[SEATS] = rules, 2
    while filled + CARDS <= len(rows):
        at = random_start(works[0], rules, 2)
        filled += _list_deck(mimics[0], works[0], at, rows[filled:], turn)
    return filled


@entry
def note_plays(
    mimics: Any, works: Any, rows: Any, played: Any, lessons: Any
) -> tuple[int, int, float]:
    """A lesson for each move of each row; return how many, the plays foreseen, and the log loss.

    A lesson's error is the slope of that loss: the move's share, less 1 if it was played.
    """
    mimic, work, filled, foreseen, loss = mimics[0], works[0], 0, 0, 0.0
    for number in range(len(rows)):
        turn = rows[number, TURN : TURN + rows[number, LENGTH]]
        at, hand, shares = present(start_of_deal(turn), turn), turn[MY_HAND], work.values[ROW]
        likeliest = 0
        for index in range(foresee(mimic, work, at, hand)):
            move, lesson = work.moves[ROW, index], lessons[filled]
            note(mimic, work, after(at, move, hand), hand - one(move & 15), 0, lesson)
            lesson.target = lesson.value - shares[index]
            if move == played[number]:
                lesson.target += 1.0
                loss -= log(shares[index] + 1e-9)
            if shares[index] > shares[likeliest]:
                likeliest = index
            filled += 1
        foreseen += work.moves[ROW, likeliest] == played[number]
    return filled, foreseen, loss
