"""What both seats know of a game, and how a play changes it.

A move is a rank in its low 4 bits and the set that it takes above them. Muerte subita is played
as 38 to 38, where likewise only a caida or a mesa counts, and wins.
"""

from typing import Any, Final, NamedTuple

from .jit import kernel
from .tables import (
    AFTER_CARTON,
    AFTER_PLAY,
    AFTER_RONDA,
    CAIDA,
    CAIDA_DE_RONDA,
    CAPTURERS,
    CLEARERS,
    DEALS,
    FULL_DECK,
    HAND,
    LAY,
    LIMPIA,
    LOWEST,
    MATCH,
    NO_JUEGA,
    RANKS,
    SIZE,
    SUM,
    TAKES,
    TARGET,
)

NO_RANK: Final = RANKS
MOST_MOVES: Final = 24
NO_TELL, PASSED, DECLINED = range(3)


class Seat(NamedTuple):
    """From `played` on, the fields cover this deal alone.

    `declined` holds the ranks with which the seat could have scored and didn't, and `passed`
    those with which it could have captured when it laid a card.
    """

    score: int
    pile: int
    held: int
    played: int
    ronda: int
    declined: int
    passed: int


class Position(NamedTuple):
    """`out` counts the cards played from this deck, and `deals` the deals still in the stock."""

    mover: Seat
    other: Seat
    table: int
    last: int
    out: int
    deals: int


@kernel
def count(cards: int, rank: int) -> int:
    return cards >> 4 * rank & 15


@kernel
def one(rank: int) -> int:
    return 1 << 4 * rank


@kernel
def ranks_in(cards: int) -> int:
    """The set of the ranks among `cards`: one bit of each count, drawn together."""
    bits = (cards | cards >> 1 | cards >> 2) & 0x1111111111
    bits = (bits | bits >> 3) & 0x0303030303
    bits = (bits | bits >> 6) & 0x3000F000F
    return (bits | bits >> 12 | bits >> 24) & 0x3FF


@kernel
def has_ronda(dealt: int) -> bool:
    return dealt & dealt >> 1 & 0x1111111111 != 0


@kernel
def has_mesa(dealt: int) -> bool:
    return dealt & 0x4444444444 != 0


@kernel
def unseen_by(at: Position, hand: int) -> int:
    return FULL_DECK - at.out - hand


@kernel
def tell(seat: Seat, rank: int) -> int:
    return DECLINED if seat.declined >> rank & 1 else seat.passed >> rank & 1


@kernel
def list_moves(ranks: int, table: int, last: int, moves: Any) -> int:
    """Write the moves of `ranks` into `moves`, the likeliest to be good first; return how many."""
    total = 0
    falling = ranks & 1 << last
    capturing = ranks & CAPTURERS[table]
    for group in (falling, capturing & ~falling, ranks & ~capturing):
        while group:
            rank = LOWEST[group]
            group &= group - 1
            option = 0
            while option == 0 or TAKES[table, rank, option]:
                moves[total] = rank | TAKES[table, rank, option] << 4
                total += 1
                option += 1
    return total


@kernel
def kind_of(move: int, table: int, last: int, dealt: int) -> int:
    """What `move` does, for a seat that was dealt `dealt`."""
    rank, take = move & 15, move >> 4
    by_rank = take >> rank & 1
    if by_rank and rank == last:
        return CAIDA_DE_RONDA if count(dealt, rank) == 3 else CAIDA
    if take == 0:
        return LAY
    if take == table:
        return LIMPIA
    return MATCH if by_rank else SUM


@kernel
def table_after(table: int, move: int) -> int:
    return table & ~(move >> 4) if move >> 4 else table | 1 << move


@kernel
def haul(move: int) -> int:
    """The cards that `move` adds to a pile."""
    return int(SIZE[move >> 4]) + 1 if move >> 4 else 0


@kernel
def after(at: Position, move: int, hand: int) -> Position:
    """The position once the mover, who holds `hand`, has played. Its seat is then `other`."""
    seat, rank = at.mover, move & 15
    kind = kind_of(move, at.table, at.last, hand + seat.played)
    declined, passed = seat.declined, seat.passed
    if kind < CAIDA and at.last != NO_RANK:
        declined |= 1 << at.last
    if kind < LIMPIA and seat.score < NO_JUEGA:
        declined |= CLEARERS[at.table]
    if kind == LAY:
        passed |= CAPTURERS[at.table]
    moved = Seat(
        AFTER_PLAY[kind, seat.score],
        seat.pile + haul(move),
        seat.held - 1,
        seat.played + one(rank),
        seat.ronda,
        declined & ~(1 << rank),
        passed & ~(1 << rank),
    )
    last = rank if kind == LAY and at.other.held else NO_RANK
    return Position(
        at.other, moved, table_after(at.table, move), last, at.out + one(rank), at.deals
    )


@kernel
def new_deck(leader_score: int, dealer_score: int) -> Position:
    """Before a deck's first deal. Between deals the mover is always the leader."""
    leader, dealer = Seat(leader_score, 0, 0, 0, 0, 0, 0), Seat(dealer_score, 0, 0, 0, 0, 0, 0)
    return Position(leader, dealer, 0, NO_RANK, 0, DEALS)


@kernel
def after_deal(at: Position, leader_ronda: bool, dealer_ronda: bool) -> Position:
    leader, dealer = at.mover.score, at.other.score
    if leader_ronda:
        leader = AFTER_RONDA[leader]
    if dealer_ronda and leader < TARGET:
        dealer = AFTER_RONDA[dealer]
    return Position(
        Seat(leader, at.mover.pile, HAND, 0, 1 if leader_ronda else 0, 0, 0),
        Seat(dealer, at.other.pile, HAND, 0, 1 if dealer_ronda else 0, 0, 0),
        at.table,
        NO_RANK,
        at.out,
        at.deals - 1,
    )


@kernel
def scores_after_count(at: Position) -> tuple[int, int]:
    """The leader's score and the dealer's, once a deck's piles are counted."""
    leader, dealer = AFTER_CARTON[at.mover.pile, at.mover.score], at.other.score
    if leader < TARGET:
        dealer = AFTER_CARTON[at.other.pile, dealer]
    return leader, dealer
