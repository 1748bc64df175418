"""In a deck's last deal at two seats: how the deal goes after a play, when both play their best."""

from typing import Any, Final

import numpy as np

from cuarenta_rules import Award, LegalPlay, Play, State, Step, in_rank_order

from .. import thinking
from ..engine.tables import GAMES, NO_JUEGA
from ..last_deal import line_after
from .playouts import PLAYOUT

_TIE_BREAK: Final = 1e-9
_POINT_IN_CARDS: Final = 100


def line_of(state: State, play: LegalPlay) -> list[Step]:
    assert state.turn is not None and not state.stock
    # Sorted, so that ties between plays don't depend on the order of the deal, which is hidden.
    known = state._replace(hands=tuple(map(in_rank_order, state.hands)))
    return line_after(known, Play(state.turn, play["card"], tuple(play["take"])), _rating)


def _rating(ended: State, seat: int) -> float:
    """The engine's chance. Among equal chances a winner hurries, and points and cards decide."""
    if ended.winner is not None:
        haste = _TIE_BREAK * sum(map(len, ended.hands))
        return 1 + haste if ended.winner == seat else -haste
    points, cards = (
        each[seat] - each[1 - seat] for each in (ended.scores, list(map(len, ended.piles)))
    )
    return _chance_before_deck(ended, seat) + _TIE_BREAK * (_POINT_IN_CARDS * points + cards)


def _chance_before_deck(ended: State, seat: int) -> float:
    assert ended.dealer is not None
    dealer = ended.seat_after(ended.dealer)
    # In muerte subita both have 40. Only a caida then wins, so it is rated as 38 to 38.
    scores = [min(score, NO_JUEGA) // 2 for score in ended.scores]
    decks = thinking.models()["decks"][GAMES.index((ended.ruleset, ended.seats))]
    chance = float(decks[scores[1 - dealer], scores[dealer]])
    return chance if seat == dealer else 1 - chance


def as_playouts(start: State, line: list[Step]) -> Any:
    """A line from `start`, as the only play-out that there can be."""
    assert start.turn is not None
    seat, ended, playouts = start.turn, line[-1].state, np.zeros(1, PLAYOUT)
    playout = playouts[0]
    playout["chance"] = _rating(ended, seat)
    for place, side in enumerate((seat, 1 - seat)):
        score = ended.scores[side]
        playout["scores"][place] = score if side == ended.winner else min(score, NO_JUEGA)
        playout["piles"][place] = len(ended.piles[side])
    scores = list(start.scores)
    for award in (event for step in line for event in step.events if isinstance(event, Award)):
        place = int(award.seat != seat)
        playout["caidas"][place] += award.kind.startswith("caida")
        if award.kind in ("carton", "dos_por_dar"):
            playout["count_points"][place] = award.score - scores[award.seat]
            playout["count_refused"][place] = not award.granted
        scores[award.seat] = award.score
    return playouts
