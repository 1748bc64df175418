"""Rough chances that each hidden hand holds each rank, quick enough to feed the network.

They are made for `at.other`, and hold for any play of that seat from the same position.
"""

from math import exp
from typing import Final

from .jit import kernel
from .position import Position, Seat, cards_unplayed, count, seat_ahead, tell, unseen_by
from .tables import CHOOSE, HAND, RANKS
from .workspace import Model, Work

_FITTING_ROUNDS: Final = 4
# How much of a rank's chance of being held is left by each tell.
_BELIEF_BY_TELL = (1.0, 0.4, 0.04)


@kernel
def _guess_one(work: Work, at: Position, unseen: int) -> None:
    """The chances that the mover holds each rank, and that the rank is its ronda."""
    seat = at.mover
    hidden = 2 * HAND * at.deals + seat.held
    total, ronda_total, in_ronda = 1e-9, 1e-30, 0.0
    for rank in range(RANKS):
        left, played = count(unseen, rank), count(seat.played, rank)
        belief = _BELIEF_BY_TELL[tell(seat, rank)]
        work.holds[0, rank] = belief if played < 2 else 0.0
        total += work.holds[0, rank] * left
        work.rondas[rank] = 0.0
        missing = 3 - played
        if seat.ronda and 0 <= missing <= seat.held:
            ways = CHOOSE[left, missing] * CHOOSE[hidden - left, seat.held - missing]
            work.rondas[rank] = ways * (belief if missing else 1.0)
            ronda_total += work.rondas[rank]
            in_ronda += work.rondas[rank] * missing
    share = (seat.held - in_ronda / ronda_total) / total
    for rank in range(RANKS):
        absent, each = 1.0, max(0.0, 1.0 - share * work.holds[0, rank])
        for _ in range(count(unseen, rank)):
            absent *= each
        ronda = work.rondas[rank] / ronda_total if count(seat.played, rank) < 3 else 0.0
        work.rondas[rank] = ronda
        work.holds[0, rank] = 1.0 - absent * (1.0 - ronda)


@kernel
def clue(seat: Seat, rank: int, left: int, deals: int) -> int:
    """All that hints whether `seat` holds one of the `left` unseen of a rank, as an index."""
    played = count(seat.played, rank)
    in_ronda = seat.ronda * (3 - played <= min(left, seat.held))
    stage = seat.held - 1 + HAND * min(deals, 1)
    return tell(seat, rank) + 3 * (played + 4 * (left - 1 + 4 * (in_ronda + 2 * stage)))


@kernel
def _guess_several(model: Model, work: Work, at: Position, unseen: int) -> None:
    """A card that one seat lacks is likelier with the rest, so the hands are guessed together.

    Iterative proportional fitting scales each holder's odds until it gets as many cards as it
    holds. The stock is the last holder.
    """
    odds, shares, pulls, sizes = work.card_odds, work.card_shares, work.pulls, work.hand_sizes
    for turns in range(3):
        seat = seat_ahead(at, turns)
        pulls[turns] = sizes[turns] = seat.held
        for rank in range(RANKS):
            left = count(unseen, rank)
            odds[turns, rank] = 0.0
            if left and seat.held:
                odds[turns, rank] = exp(model.clues[clue(seat, rank, left, at.deals)])
    pulls[3] = sizes[3] = at.seats * HAND * at.deals
    for _ in range(_FITTING_ROUNDS):
        first = second = third = stock = 1e-9
        for rank in range(RANKS):
            a, b, c = pulls[0] * odds[0, rank], pulls[1] * odds[1, rank], pulls[2] * odds[2, rank]
            scale, left = 1.0 / (a + b + c + pulls[3] + 1e-9), count(unseen, rank)
            shares[0, rank], shares[1, rank], shares[2, rank] = a * scale, b * scale, c * scale
            scale *= left
            first, second, third = first + a * scale, second + b * scale, third + c * scale
            stock += pulls[3] * scale
        for holder, cards in enumerate((first, second, third, stock)):
            pulls[holder] *= sizes[holder] / cards
    # Cards are drawn without replacement, so each miss makes the next card likelier.
    hidden = cards_unplayed(at) - at.other.held
    for rank in range(RANKS):
        first = second = third = 1.0
        for missed in range(count(unseen, rank)):
            scale = hidden / (hidden - missed)
            first *= max(0.0, 1.0 - scale * shares[0, rank])
            second *= max(0.0, 1.0 - scale * shares[1, rank])
            third *= max(0.0, 1.0 - scale * shares[2, rank])
        work.holds[0, rank], work.holds[1, rank] = 1.0 - first, 1.0 - second
        work.holds[2, rank], work.rondas[rank] = 1.0 - third, 0.0


@kernel
def guess_hands(model: Model, work: Work, at: Position, hand: int) -> None:
    """Fill `work.holds` and `work.rondas` for `at.other`, who holds `hand`."""
    if at.seats > 2:
        _guess_several(model, work, at, unseen_by(at, hand))
    else:
        _guess_one(work, at, unseen_by(at, hand))
