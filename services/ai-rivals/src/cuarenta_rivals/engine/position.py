"""What all the seats know of a game, and how a play changes it.

A move is a rank in its low 4 bits and the set that it takes above them. Muerte subita is played
as 38 to 38, where likewise only a caida or a mesa counts, and wins.
"""

from typing import Any, Final, NamedTuple

from .jit import kernel
from .tables import (
    AFTER_COUNT,
    AFTER_PLAY,
    AFTER_RONDA,
    CAIDA,
    CAPTURERS,
    CARDS,
    CLEARERS,
    COUNT_ROW,
    FULL_DECK,
    HAND,
    LAY,
    LIMPIA,
    LOWEST,
    MATCH,
    NO_JUEGA,
    OWN_RONDA_CAIDA,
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
    """`score` and `pile` are its side's. The other fields cover this deal alone.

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
    """`out` counts the cards played from this deck, and `deals` the deals still in the stock.

    `other` is the seat before the mover. With four seats, the two between them are `following`
    and `partner`, each `packed` to keep a position small; with two seats those are 0.
    `rules` is the ruleset's place in `RULES`.
    """

    mover: Seat
    other: Seat
    following: int
    partner: int
    table: int
    last: int
    out: int
    deals: int
    rules: int
    seats: int


@kernel
def packed(seat: Seat) -> int:
    """All but the side's score and pile. No seat plays four of a rank, so 62 bits are enough."""
    return seat.held | seat.ronda << 3 | seat.declined << 4 | seat.passed << 14 | seat.played << 24


@kernel
def unpacked(bits: int, partner: Seat) -> Seat:
    held, ronda, declined, passed = bits & 7, bits >> 3 & 1, bits >> 4 & 1023, bits >> 14 & 1023
    return Seat(partner.score, partner.pile, held, bits >> 24, ronda, declined, passed)


@kernel
def next_seat(at: Position) -> Seat:
    """The seat that plays after the mover."""
    return unpacked(at.following, at.other) if at.seats > 2 else at.other


@kernel
def seat_ahead(at: Position, turns: int) -> Seat:
    """The seat that plays so many turns after the mover."""
    if turns == 0:
        return at.mover
    if turns == at.seats - 1:
        return at.other
    return unpacked(at.following, at.other) if turns == 1 else unpacked(at.partner, at.mover)


@kernel
def cards_held(at: Position) -> int:
    """In all the hands together."""
    return at.mover.held + at.other.held + (at.following & 7) + (at.partner & 7)


@kernel
def cards_unplayed(at: Position) -> int:
    return at.seats * HAND * at.deals + cards_held(at)


@kernel
def hands_are_known(at: Position) -> bool:
    """Counting gives the other hand once it is all that a seat can't see."""
    return at.deals == 0 and at.seats == 2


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
def kind_on(rules: int, table: int, last: int, move: int, dealt: int) -> int:
    """What `move` does, for a seat that was dealt `dealt`."""
    rank, take = move & 15, move >> 4
    by_rank = take >> rank & 1
    if by_rank and rank == last:
        return int(OWN_RONDA_CAIDA[rules]) if count(dealt, rank) == 3 else CAIDA
    if take == 0:
        return LAY
    if take == table:
        return LIMPIA
    return MATCH if by_rank else SUM


@kernel
def kind_of(at: Position, move: int, dealt: int) -> int:
    return kind_on(at.rules, at.table, at.last, move, dealt)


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
    kind = kind_on(at.rules, at.table, at.last, move, hand + seat.played)
    declined, passed = seat.declined, seat.passed
    if kind < CAIDA and at.last != NO_RANK:
        declined |= 1 << at.last
    if kind < LIMPIA and seat.score < NO_JUEGA:
        declined |= CLEARERS[at.table]
    if kind == LAY:
        passed |= CAPTURERS[at.table]
    moved = Seat(
        AFTER_PLAY[at.rules, kind, seat.score],
        seat.pile + haul(move),
        seat.held - 1,
        seat.played + one(rank),
        seat.ronda,
        declined & ~(1 << rank),
        passed & ~(1 << rank),
    )
    mover = next_seat(at)
    last = rank if kind == LAY and mover.held else NO_RANK
    table, out = table_after(at.table, move), at.out + one(rank)
    partner = packed(at.other) if at.seats > 2 else 0
    return Position(
        mover, moved, at.partner, partner, table, last, out, at.deals, at.rules, at.seats
    )


@kernel
def new_deck(rules: int, seats: int, leader_score: int, dealer_score: int) -> Position:
    """Before a deck's first deal. Between deals the mover is always the leader."""
    leader, dealer = Seat(leader_score, 0, 0, 0, 0, 0, 0), Seat(dealer_score, 0, 0, 0, 0, 0, 0)
    return Position(leader, dealer, 0, 0, 0, NO_RANK, 0, CARDS // (seats * HAND), rules, seats)


@kernel
def after_deal(at: Position, rondas: int) -> Position:
    """`rondas` has a bit for each seat that announced one, the leader's lowest."""
    leading, dealing = at.mover.score, at.other.score
    for place in range(at.seats):
        if rondas >> place & 1 and max(leading, dealing) < TARGET:
            if place % 2:
                dealing = AFTER_RONDA[at.rules, dealing]
            else:
                leading = AFTER_RONDA[at.rules, leading]
    leader = Seat(leading, at.mover.pile, HAND, 0, rondas & 1, 0, 0)
    dealer = Seat(dealing, at.other.pile, HAND, 0, rondas >> at.seats - 1 & 1, 0, 0)
    second = third = 0
    if at.seats > 2:
        second = packed(Seat(0, 0, HAND, 0, rondas >> 1 & 1, 0, 0))
        third = packed(Seat(0, 0, HAND, 0, rondas >> 2 & 1, 0, 0))
    return Position(
        leader, dealer, second, third, at.table, NO_RANK, at.out, at.deals - 1, at.rules, at.seats
    )


@kernel
def scores_after_count(at: Position) -> tuple[int, int]:
    """The scores of the leader's side and the dealer's, once a deck's piles are counted."""
    rows = COUNT_ROW[at.rules, at.mover.pile, at.other.pile]
    leader, dealer = AFTER_COUNT[rows[0], at.mover.score], at.other.score
    if leader < TARGET:
        dealer = AFTER_COUNT[rows[1], dealer]
    return leader, dealer
