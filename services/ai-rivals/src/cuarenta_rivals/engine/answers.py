"""The engine's way in: a batch of turns in one call, during which other threads run."""

from typing import Any, Final

import numpy as np

from .choice import choose
from .dials import Dials
from .jit import entry, kernel
from .position import MOST_MOVES, count, next_seat, ranks_in, table_after
from .tables import CAIDA, CLEARERS, GAME_NUMBER, OWN_RONDA_CAIDA
from .turn import RULESET, SEATS, is_sound, present, start_of_deal
from .workspace import MIMICKED, Work

# A question is a row of integers: these fields, and then the turn.
DICE, LENGTH, TURN = range(3)
NO_MOVE: Final = -1

ANSWER: Final = np.dtype(
    [
        ("move", "i8"),
        ("move_count", "i8"),
        ("moves", "i8", (MOST_MOVES,)),
        ("chances", "f8", (MOST_MOVES,)),
        # The chance that the next seat can answer the move with a caida, one de ronda, or a limpia.
        ("caida_risks", "f8", (MOST_MOVES,)),
        ("ronda_risks", "f8", (MOST_MOVES,)),
        ("limpia_risks", "f8", (MOST_MOVES,)),
    ],
    align=True,
)


@kernel
def _appraise(work: Work, turn: Any, answer: Any) -> None:
    at = present(start_of_deal(turn), turn)
    seat, listed = next_seat(at), 1e-300
    for place in range(work.hand_count):
        listed += work.weights[seat.held, place]
    answer.move_count = work.move_count
    for index in range(work.move_count):
        move = work.moves[0, index]
        rank, clearers = move & 15, CLEARERS[table_after(at.table, move)]
        total, caida, ronda, limpia = 1e-300, 0.0, 0.0, 0.0
        # Sampled deals heed every seat's plays, but may miss a hand that is unlikely. The list of
        # the next seat's hands misses none, and counts as one sample more.
        for place in range(-work.sample_count, work.hand_count):
            if place < 0:
                hand, weight = work.samples[-1 - place, 1], listed
            else:
                hand, weight = work.hands[seat.held, place], work.weights[seat.held, place]
            total += weight
            if count(hand, rank):
                caida += weight
                ronda += weight if count(hand + seat.played, rank) == 3 else 0.0
            limpia += weight if ranks_in(hand) & clearers else 0.0
        answer.moves[index], answer.chances[index] = move, work.values[0, index]
        answer.caida_risks[index] = caida / total
        answer.ronda_risks[index] = ronda / total if OWN_RONDA_CAIDA[at.rules] != CAIDA else 0.0
        answer.limpia_risks[index] = limpia / total


@kernel
def answer_one(models: Any, work: Work, row: Any, dials: Any, every: bool, answer: Any) -> None:
    turn = row[TURN : TURN + row[LENGTH]]
    if not is_sound(work, turn):
        answer.move = NO_MOVE
        return
    work.dice = np.uint64(row[DICE])
    game = GAME_NUMBER[turn[RULESET], turn[SEATS]]
    named = Dials(
        dials[0], dials[1], dials[2], dials[3], dials[4],
        dials[5], dials[6], dials[7], dials[8], dials[9],
        dials[10] if game == MIMICKED else 0.0, dials[11],
    )  # fmt: skip
    answer.move = choose(models[game], models[len(models) - 1], work, turn, named, every)
    if every:
        _appraise(work, turn, answer)


@entry
def answer_all(models: Any, works: Any, rows: Any, dials: Any, every: bool, answers: Any) -> None:
    """Choose a move for each row. With `every`, appraise all its moves too."""
    for index in range(len(rows)):
        answer_one(models, works[0], rows[index], dials[index], every, answers[index])
