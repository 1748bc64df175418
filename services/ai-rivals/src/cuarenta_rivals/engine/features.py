"""The value network's inputs: a position as the seat that has just played sees it."""

from .jit import kernel
from .position import NO_RANK, Position, cards_held, count, ranks_in, tell, unseen_by
from .tables import CLEARERS, HAND, HAUL, NO_JUEGA, RANKS, SIZE, TARGET
from .workspace import Work


@kernel
def _put(work: Work, index: int, level: float) -> None:
    work.inputs[work.input_count] = index
    work.levels[work.input_count] = level
    work.input_count += level != 0.0


@kernel
def _describe_pairs(work: Work, at: Position, hand: int, unseen: int) -> None:
    """What four seats add: a partner, who plays second from now, and a rival who plays third."""
    me, holds, lead = at.other, work.holds, at.other.pile - at.mover.pile
    _put(work, 695 + 4 * HAND * at.deals + cards_held(at), 1.0)
    _put(work, 736 + 25 * min(at.deals, 1) + min(max(lead, -12), 12) + 12, 1.0)
    # Each is the chance that no card of that kind is held.
    partner_limpia, partner_capture, third_capture, partner_caida = 1.0, 1.0, 1.0, 1.0
    partner_haul, third_haul, prey, partner_prey, their_prey = 0.0, 0.0, 0.0, 0.0, 0.0
    for rank in range(RANKS):
        mine, left = min(count(hand, rank), 2), count(unseen, rank)
        if left == 0:
            continue
        first, partner, third = holds[0, rank], holds[1, rank], holds[2, rank]
        lying, cards = at.table >> rank & 1, HAUL[at.table, rank]
        if cards:
            _put(work, 786 + rank, partner)
            _put(work, 796 + rank, third)
            partner_limpia *= 1.0 - partner * (1.0 - first) * (CLEARERS[at.table] >> rank & 1)
            partner_capture *= 1.0 - partner * (1.0 - first)
            third_capture *= 1.0 - third * (1.0 - partner) * (1.0 - first)
            partner_haul += partner * (1.0 - first) * cards
            third_haul += third * (1.0 - partner) * (1.0 - first) * cards
        else:
            partner_caida *= 1.0 - first * partner
            partner_prey += first * partner
            their_prey += partner * third
            prey += third * (mine > 0)
        if mine or lying:
            group = 806 + 3 * (min(left, 3) - 1 + 3 * (2 * mine + lying - 1))
            _put(work, group, first)
            _put(work, group + 1, partner)
            _put(work, group + 2, third)
    _put(work, 851, 2.0 * (1.0 - partner_limpia))
    _put(work, 852, 1.0 - partner_capture)
    _put(work, 853, 1.0 - third_capture)
    _put(work, 854, partner_haul / 2)
    _put(work, 855, third_haul / 2)
    _put(work, 856, 1.0 - partner_caida)
    _put(work, 857 + me.held, partner_prey / 2)
    _put(work, 862 + me.held, their_prey / 2)
    _put(work, 867 + me.held, prey)
    if at.last != NO_RANK:
        _put(work, 872, holds[1, at.last] * (1.0 - holds[0, at.last]))
        _put(work, 873, holds[2, at.last] * (1.0 - holds[0, at.last]))
    if at.deals == 0:
        # The fewer cards remain, the more a lead in the piles is worth.
        _put(work, 874, lead / (2.0 + cards_held(at)))


@kernel
def describe(work: Work, at: Position, hand: int) -> None:
    """Fill `work.inputs` and `work.levels` for `at.other`, who holds `hand`.

    `guess_hands` comes first. Each group of inputs has a range of indexes to itself.
    """
    me, rival, unseen = at.other, at.mover, unseen_by(at, hand)
    work.input_count = 0

    no_limpia, no_capture, no_big_capture, rival_haul = 1.0, 1.0, 1.0, 0.0
    my_haul, prey, ronda_prey, safest, exposed = 0, 0.0, 0.0, 1.0, 0.0
    for rank in range(RANKS):
        mine, left, holds = count(hand, rank), count(unseen, rank), work.holds[0, rank]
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
    if at.seats > 2:
        _describe_pairs(work, at, hand, unseen)
    if rival.held:
        _put(work, 535 + (rival.score >= NO_JUEGA), 2.0 * (1.0 - no_limpia))
        _put(work, 537, 1.0 - no_capture)
        _put(work, 538, 1.0 - no_big_capture)
        _put(work, 539, rival_haul / 3)
        _put(work, 540, rival.ronda * 1.0)
    if at.last != NO_RANK:
        backed = min(count(hand, at.last), 2)
        _put(work, 541 + 20 * backed + 5 * count(unseen, at.last) + rival.held - 1, 1.0)
        _put(work, 601 + backed, 2.0 * work.holds[0, at.last])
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
