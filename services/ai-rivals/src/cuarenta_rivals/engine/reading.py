"""Reading the other seat in temporada: a belief over its hand and its type of player together.

`work.type_weights[n]` splits the weight of each hand in `work.hands[n]` among the types.
"""

from typing import Any, Final

from .belief import list_hands, place_of, weigh_moves
from .jit import kernel
from .opponents import foresee_types, prior_of
from .position import Position, after, after_deal, has_ronda, kind_of, new_deck, one, unseen_by
from .tables import CAIDA_DE_RONDA, HAND
from .turn import DE_RONDA, MY_HAND, PLAYS, RULESET, first_play_of_deal, rescored
from .workspace import MOST_READ, TYPES, Model, Work

# The chance that a player changes type between two deals. It is why a deal played badly on
# purpose is soon forgotten.
_CHANGE: Final = 0.05


@kernel
def after_play(at: Position, play: int) -> Position:
    """`play` is as a turn holds it. Of the hand, only whether it made a ronda's caida matters."""
    move = play & ~DE_RONDA
    return after(at, move, 3 * one(move & 15) * (play >= DE_RONDA) - at.mover.played)


@kernel
def _rewound(start: Position, turn: Any) -> Position:
    """`start` with the scores from before this deal's plays, which the mimic's choices heed."""
    at, first = rescored(start, 0, 0), first_play_of_deal(turn)
    for place in range(first, len(turn)):
        at = after_play(at, turn[place])
    leader, dealer = (at.other, at.mover) if (len(turn) - first) % 2 else (at.mover, at.other)
    return rescored(
        start, max(0, start.mover.score - leader.score), max(0, start.other.score - dealer.score)
    )


@kernel
def _dealt_from(turn: Any, first: int) -> int:
    """The hand of the seat that opened a finished deal's plays at `first`."""
    hand = 0
    for place in range(first, first + 2 * HAND, 2):
        hand += one(turn[place] & 15)
    return hand


@kernel
def judge_type(
    model: Model, mimic: Model, work: Work, start: Position, turn: Any, respect: float
) -> None:
    """Fill `work.types` from the deck's finished deals, whose plays have shown both hands."""
    types, odds, hands = work.types, work.foreseen[0, 0], work.dealt
    for kind in range(TYPES):
        types[kind] = prior_of(kind, respect)
    at = new_deck(turn[RULESET], 2, 0, 0)
    for first in range(PLAYS, first_play_of_deal(turn), 2 * HAND):
        hands[0], hands[1] = _dealt_from(turn, first), _dealt_from(turn, first + 1)
        at = after_deal(at, has_ronda(hands[0]) + 2 * has_ronda(hands[1]))
        for place in range(first, first + 2 * HAND):
            seat, move = (place - first) % 2, turn[place] & ~DE_RONDA
            # The turn has no earlier scores, so those at the start of this deal stand for them.
            mover, other = (start.other, start.mover) if seat else (start.mover, start.other)
            at, hand = rescored(at, mover.score, other.score), hands[seat]
            if (len(turn) - place) % 2:
                foresee_types(mimic, work, at, hand, weigh_moves(model, work, at, hand), odds)
                for kind in range(TYPES):
                    types[kind] *= odds[place_of(work, at, move), kind]
            at, hands[seat] = after(at, move, hand), hand - one(move & 15)
        total = 0.0
        for kind in range(TYPES):
            total += types[kind]
        for kind in range(TYPES):
            types[kind] = (1.0 - _CHANGE) * types[kind] / total + _CHANGE * prior_of(kind, respect)


@kernel
def read_hands(
    model: Model,
    mimic: Model,
    work: Work,
    start: Position,
    now: Position,
    turn: Any,
    respect: float,
) -> int:
    """List the other seat's hands, each by how likely each type was to play it as that seat did."""
    at, seat, unseen = _rewound(start, turn), now.other, unseen_by(now, turn[MY_HAND])
    judge_type(model, mimic, work, at, turn, respect)
    total, odds = list_hands(work, now, unseen), work.foreseen[0, 0]
    hands, weights = work.hands[seat.held], work.type_weights[seat.held]
    for index in range(total):
        for kind in range(TYPES):
            weights[index, kind] = work.weights[seat.held, index] * work.types[kind]
    for place in range(first_play_of_deal(turn), len(turn)):
        if (len(turn) - place) % 2:
            move, since = turn[place] & ~DE_RONDA, seat.played - at.mover.played
            moves = weigh_moves(model, work, at, unseen + since)
            made = place_of(work, at, move)
            for index in range(total):
                de_ronda = kind_of(at, move, hands[index] + seat.played) == CAIDA_DE_RONDA
                fits = de_ronda == (turn[place] >= DE_RONDA)
                if fits:
                    foresee_types(mimic, work, at, hands[index] + since, moves, odds)
                for kind in range(TYPES):
                    weights[index, kind] *= odds[made, kind] if fits else 0.0
        at = after_play(at, turn[place])
    return total


@kernel
def weight_of(work: Work, held: int, index: int) -> float:
    """A hand's weight, whatever the type."""
    weight = 0.0
    for kind in range(TYPES):
        weight += work.type_weights[held, index, kind]
    return weight


@kernel
def thin_out(work: Work, held: int, total: int, most: float) -> int:
    """Keep `most` hands or fewer, and return how many.

    This is systematic sampling: a heavy hand stays as it is, and one light hand stands for several.
    """
    hands, weights, least = work.hands[held], work.type_weights[held], 0.0
    for index in range(total):
        least += weight_of(work, held, index) / min(most, MOST_READ - 1)
    kept, gathered = 0, least / 2
    for index in range(total):
        weight = weight_of(work, held, index)
        gathered += min(weight, least)
        if weight > 0.0 and gathered >= least:
            hands[kept], work.weights[held, kept] = hands[index], max(weight, least)
            for kind in range(TYPES):
                weights[kept, kind] = weights[index, kind] * max(1.0, least / weight)
            kept, gathered = kept + 1, gathered - least
    return kept
