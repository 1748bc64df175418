"""How a good player is likely to play: the engine's model of the other seats.

A move's urge depends on what all the seats know and on how many of its rank the player holds, and
on nothing else in the hand. So a few dozen urges give the odds of each move from every hand, and
another seat is never assumed to see ours.
"""

from math import exp

from .jit import kernel
from .position import (
    Position,
    cards_unplayed,
    count,
    haul,
    kind_of,
    next_seat,
    one,
    table_after,
    tell,
)
from .tables import CLEARERS, FULL_DECK, HAUL, KINDS, LAY, NO_JUEGA, RANKS
from .workspace import TRAITS, Model, Work


@kernel
def list_traits(work: Work, at: Position, move: int, copies: int) -> None:
    """Describe `move` in `work.traits`, for a mover that holds `copies` of its rank."""
    seat, other, rank = at.mover, next_seat(at), move & 15
    kind = kind_of(at, move, seat.played + copies * one(rank))
    unseen, table = FULL_DECK - at.out - copies * one(rank), table_after(at.table, move)
    left, lays = count(unseen, rank), kind == LAY

    clearing, open_haul = 0, 0
    for threat in range(RANKS):
        cards = count(unseen, threat) * (1 - (other.declined >> threat & 1))
        clearing += cards * (CLEARERS[table] >> threat & 1)
        open_haul += cards * HAUL[table, threat]
    hidden = cards_unplayed(at)
    danger = min(23, 10 * open_haul // hidden)
    stage = 0 if seat.score < 30 else 1 if seat.score < 36 else 2 if seat.score < NO_JUEGA else 3
    piles = 0 if seat.pile > other.pile + 6 else 1 if seat.pile > other.pile - 7 else 2
    told = 3 * min(left, 1) + tell(other, rank)
    in_ronda = copies + count(seat.played, rank) == 3

    traits = work.traits
    traits[0] = kind + KINDS * (copies - 1 + 3 * (left + 4 * (seat.held - 1)))
    traits[1] = kind + KINDS * (min(haul(move), 7) + 8 * at.deals)
    traits[2] = kind + KINDS * (told + 6 * (other.ronda + 2 * min(other.held, 3)))
    traits[3] = kind + KINDS * (rank + RANKS * min(other.held, 2))
    traits[4] = lays + 2 * (min(clearing, 7) + 8 * (at.deals + 4 * min(other.held, 3)))
    traits[5] = lays + 2 * (danger + 24 * other.held)
    traits[6] = kind + KINDS * (stage + 4 * (piles + 3 * (other.score >= 36)))
    traits[7] = kind + KINDS * (left + 4 * (at.deals + 4 * (in_ronda + 2 * other.ronda)))


@kernel
def urge(model: Model, work: Work, at: Position, move: int, copies: int) -> float:
    """A move's odds against the others from the same hand."""
    list_traits(work, at, move, copies)
    total = 0.0
    for trait in range(TRAITS):
        total += model.habits[trait, work.traits[trait]]
    return exp(total)
