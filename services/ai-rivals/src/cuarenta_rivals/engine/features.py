"""The value network's inputs: a position as the seat that has just played sees it."""

from .jit import kernel
from .position import NO_RANK, Position, count, ranks_in, tell, unseen_by
from .tables import CHOOSE, CLEARERS, HAND, HAUL, NO_JUEGA, RANKS, SIZE, TARGET
from .workspace import Work

# How much of a rank's chance of being held is left by each tell.
_BELIEF_BY_TELL = (1.0, 0.4, 0.04)


@kernel
def _guess_hand(work: Work, at: Position, unseen: int) -> None:
    """Rough chances that the mover holds each rank, and that the rank is its ronda."""
    seat = at.mover
    hidden = 2 * HAND * at.deals + seat.held
    total, ronda_total, in_ronda = 1e-9, 1e-30, 0.0
    for rank in range(RANKS):
        left, played = count(unseen, rank), count(seat.played, rank)
        belief = _BELIEF_BY_TELL[tell(seat, rank)]
        work.holds[rank] = belief if played < 2 else 0.0
        total += work.holds[rank] * left
        work.rondas[rank] = 0.0
        missing = 3 - played
        if seat.ronda and 0 <= missing <= seat.held:
            ways = CHOOSE[left, missing] * CHOOSE[hidden - left, seat.held - missing]
            work.rondas[rank] = ways * (belief if missing else 1.0)
            ronda_total += work.rondas[rank]
            in_ronda += work.rondas[rank] * missing
    share = (seat.held - in_ronda / ronda_total) / total
    for rank in range(RANKS):
        absent, each = 1.0, max(0.0, 1.0 - share * work.holds[rank])
        for _ in range(count(unseen, rank)):
            absent *= each
        ronda = work.rondas[rank] / ronda_total if count(seat.played, rank) < 3 else 0.0
        work.rondas[rank] = ronda
        work.holds[rank] = 1.0 - absent * (1.0 - ronda)


@kernel
def _put(work: Work, index: int, level: float) -> None:
    work.inputs[work.input_count] = index
    work.levels[work.input_count] = level
    work.input_count += level != 0.0


@kernel
def describe(work: Work, at: Position, hand: int) -> None:
    """Fill `work.inputs` and `work.levels` for `at.other`, who holds `hand`.

    Each group of inputs has a range of indexes to itself.
    """
    me, rival, unseen = at.other, at.mover, unseen_by(at, hand)
    _guess_hand(work, at, unseen)
    work.input_count = 0

    no_limpia, no_capture, no_big_capture, rival_haul = 1.0, 1.0, 1.0, 0.0
    my_haul, prey, ronda_prey, safest, exposed = 0, 0.0, 0.0, 1.0, 0.0
    for rank in range(RANKS):
        mine, left, holds = count(hand, rank), count(unseen, rank), work.holds[rank]
        lying, cards = at.table >> rank & 1, HAUL[at.table, rank]
        _put(work, 20 * rank + 5 * mine + left, 1.0)
        _put(work, 200 + rank + 10 * lying, holds)
        if lying:
            _put(work, 220 + 8 * rank + 4 * min(mine, 1) + left, 1.0)
        if cards:
            no_capture *= 1.0 - holds
            no_big_capture *= 1.0 - holds * (cards > 2)
            no_limpia *= 1.0 - holds * (CLEARERS[at.table] >> rank & 1)
            rival_haul += holds * cards
        if mine:
            state = 2 * tell(rival, rank) + lying if rival.held else lying
            _put(work, 300 + 24 * (mine - 1) + 6 * left + state, 1.0)
            my_haul = max(my_haul, cards)
            if count(hand + me.played, rank) == 3:
                ronda_prey = holds
            if cards:
                exposed += holds
            else:
                prey += holds * (1.0 - 0.5 * holds)
                safest = min(safest, holds)

    _put(work, 372 + 10 * at.deals + 2 * me.held + rival.held - me.held, 1.0)
    _put(work, 422 + me.score // 2, 1.0)
    _put(work, 442 + rival.score // 2, 1.0)
    _put(work, 462 + min(me.pile, 29), 1.0)
    _put(work, 492 + min(rival.pile, 29), 1.0)
    _put(work, 522 + min(SIZE[at.table], 7), 1.0)
    _put(work, 530, (me.score - rival.score) / 10)
    _put(work, 531, (me.score + rival.score - TARGET) / 20)
    _put(work, 532, (me.pile - rival.pile) / 5)
    _put(work, 533, (me.pile + rival.pile - 16) / 10)
    _put(work, 534, 1.0)
    # Score and pile together say how near a carton is to winning, or to passing 40.
    _put(work, 627 + (me.score + min(me.pile, 28) + 1) // 2, 1.0)
    _put(work, 661 + (rival.score + min(rival.pile, 28) + 1) // 2, 1.0)
    if rival.held:
        _put(work, 535 + (rival.score >= NO_JUEGA), 2.0 * (1.0 - no_limpia))
        _put(work, 537, 1.0 - no_capture)
        _put(work, 538, 1.0 - no_big_capture)
        _put(work, 539, rival_haul / 3)
        _put(work, 540, rival.ronda * 1.0)
    if at.last != NO_RANK:
        backed = min(count(hand, at.last), 2)
        _put(work, 541 + 20 * backed + 5 * count(unseen, at.last) + rival.held - 1, 1.0)
        _put(work, 601 + backed, 2.0 * work.holds[at.last])
        _put(work, 604, 4.0 * work.rondas[at.last])
    if hand:
        held = ranks_in(hand)
        _put(work, 605 + min(my_haul, 6), 1.0)
        _put(work, 612 + me.held, prey)
        _put(work, 617, 3.0 * ronda_prey)
        _put(work, 618, safest)
        _put(work, 619, exposed)
        _put(work, 620, 1.0 if CLEARERS[at.table] & held else 0.0)
        _put(work, 621, me.ronda * 1.0)
        # What its own plays have told the rival, truly or not.
        _put(work, 622, SIZE[me.declined & held] * 1.0)
        _put(work, 623, SIZE[me.passed & held] * 1.0)
        _put(work, 624, SIZE[me.declined & ~held & ranks_in(unseen)] / 2)
        _put(work, 625, SIZE[me.passed & ~held & ranks_in(unseen)] / 2)
        _put(work, 626, SIZE[ranks_in(me.played) & held] * 1.0)
