"""Deals of the hidden cards, drawn by how well they explain what every seat has done.

Three hidden hands are too many to list, so a Markov chain (Metropolis) swaps cards between
them and the stock. A holder is a seat, by the turns until it plays; the stock comes last.
"""

from typing import Any, Final

import numpy as np

from .belief import weigh_play
from .jit import kernel
from .position import Position, count, has_mesa, has_ronda, one, seat_ahead, unseen_by
from .tables import RANKS
from .turn import DE_RONDA, MY_HAND, first_play_of_deal, step
from .workspace import Model, Work, roll

_SWAPS_A_DEAL: Final = 12
_DEALS_DISCARDED: Final = 10
_TRIES_A_DEAL: Final = 8
# The chain passes through hands that belie a ronda at these odds, so that the ronda can change
# its rank. No deal with such a hand is kept.
_MISFIT: Final = 0.01
# Any play may be a whim. Without this, one odd play of a person would rule out the true hand.
_WHIM: Final = 0.01


@kernel
def _recall_plays(model: Model, work: Work, start: Position, now: Position, turn: Any) -> None:
    """Note the urges behind each play that another seat has made in this deal."""
    at, first, unseen = start, first_play_of_deal(turn), unseen_by(now, turn[MY_HAND])
    for place in range(first, len(turn)):
        holder = (place - len(turn)) % now.seats
        if holder:
            since = seat_ahead(now, holder).played - at.mover.played
            made = weigh_play(model, work, at, unseen + since, turn[place] & ~DE_RONDA)
            for copies in range(4):
                work.made_urges[place - first, copies] = work.urges[at.mover.held, made, copies]
                for rank in range(RANKS):
                    work.past_urges[place - first, rank, copies] = work.rank_urges[rank, copies]
        at = step(at, turn, place)


@kernel
def _fits(now: Position, holder: int, hand: int) -> bool:
    seat = seat_ahead(now, holder)
    dealt = hand + seat.played
    return not has_mesa(dealt) and has_ronda(dealt) == (seat.ronda == 1)


@kernel
def _likelihood(work: Work, now: Position, turn: Any, first: int, holder: int, hand: int) -> float:
    """Of the holder's plays in this deal, had it been left with `hand`."""
    if holder == now.seats:
        return 1.0
    if has_mesa(hand + seat_ahead(now, holder).played):
        return 1e-30
    odds = 1.0 if _fits(now, holder, hand) else _MISFIT
    for place in range(len(turn) + holder - now.seats, first - 1, -now.seats):
        made, urges, total = turn[place] & 15, work.past_urges[place - first], 0.0
        hand += one(made)
        for rank in range(RANKS):
            total += urges[np.uint64(rank), np.uint64(hand >> 4 * rank & 3)]
        odds *= work.made_urges[place - first, count(hand, made)] / total + _WHIM
    return odds


@kernel
def deal_at_random(work: Work, at: Position, hand: int) -> tuple[int, int]:
    """Deal what the mover can't see; return how many cards went to hands, and how many in all."""
    ranks, unseen, total, given = work.card_ranks, unseen_by(at, hand), 0, 0
    for rank in range(RANKS):
        for _ in range(count(unseen, rank)):
            ranks[total], work.holders[total] = rank, at.seats
            total += 1
    work.dealt[0], work.dealt[at.seats] = hand, 0
    for holder in range(1, at.seats):
        work.dealt[holder] = 0
        for _ in range(seat_ahead(at, holder).held):
            drawn = given + int(roll(work) * (total - given))
            ranks[given], ranks[drawn] = ranks[drawn], ranks[given]
            work.holders[given] = holder
            work.dealt[holder] += one(ranks[given])
            given += 1
    for card in range(given, total):
        work.dealt[at.seats] += one(ranks[card])
    return given, total


@kernel
def draw_deals(
    model: Model, work: Work, start: Position, now: Position, turn: Any, wanted: int
) -> int:
    """Put up to `wanted` deals in `work.samples`; return how many."""
    _recall_plays(model, work, start, now, turn)
    ranks, hands, odds = work.card_ranks, work.dealt, work.likelihoods
    given, total = deal_at_random(work, now, turn[MY_HAND])
    first, kept = first_play_of_deal(turn), 0
    for holder in range(1, now.seats + 1):
        odds[holder] = _likelihood(work, now, turn, first, holder, hands[holder])
    for attempt in range(_DEALS_DISCARDED + _TRIES_A_DEAL * wanted):
        for _ in range(_SWAPS_A_DEAL if given else 0):
            card, other_card = divmod(int(roll(work) * given * total), total)
            giver, taker = work.holders[card], work.holders[other_card]
            change = one(ranks[other_card]) - one(ranks[card])
            if giver == taker or change == 0:
                continue
            giver_odds = _likelihood(work, now, turn, first, giver, hands[giver] + change)
            taker_odds = _likelihood(work, now, turn, first, taker, hands[taker] - change)
            if roll(work) * odds[giver] * odds[taker] < giver_odds * taker_odds:
                ranks[card], ranks[other_card] = ranks[other_card], ranks[card]
                hands[giver], hands[taker] = hands[giver] + change, hands[taker] - change
                odds[giver], odds[taker] = giver_odds, taker_odds
        sound = attempt >= _DEALS_DISCARDED
        for holder in range(1, now.seats):
            sound &= _fits(now, holder, hands[holder])
            work.samples[kept, holder] = hands[holder]
        kept += sound
        if kept == wanted:
            break
    return kept
