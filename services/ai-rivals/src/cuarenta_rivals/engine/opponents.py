"""The types of player that the other seat may be, and how each would play a hand.

The mimic foresees a strong player very well and a careless one badly, so the search that uses it
can't assume either. It keeps odds for every type, and each play that it sees updates them.
"""

from math import exp, sqrt
from typing import Any, Final

from .counting import counted_worth
from .jit import kernel
from .mimic import ROW, foresee
from .position import Position, count
from .workspace import TYPES, Model, Work

EXPERT, SOUND, HABITUAL, COUNTING, GREEDY = range(TYPES)
"""An expert plays as the mimic does, and a sound player agrees with it more loosely. A habitual
one follows the habits. The last two want points and cards now, and only the first of them minds
what the play leaves on the table."""

_WHIM: Final = 0.01  # The share of plays made at random, so that none rules a hand or a type out.
_SLACK: Final = 0.06  # In points: plays this close in worth are much alike to the last two types.


@kernel
def prior_of(kind: int, respect: float) -> float:
    """A type's chance before any play is seen. `respect` is an expert's."""
    return respect if kind == EXPERT else (1.0 - respect) / (TYPES - 1)


@kernel
def foresee_types(mimic: Model, work: Work, at: Position, hand: int, moves: int, odds: Any) -> None:
    """Fill `odds[place, type]` with the chance that the mover makes each move from `hand`.

    `weigh_moves` comes first, and has listed the `moves` of every hand that the mover may hold.
    """
    held = at.mover.held
    listed, options = work.moves[held + at.other.held], foresee(mimic, work, at, hand)
    # Both lists are in the order of `list_moves`, so the hand's moves come up one after another.
    option = 0
    for place in range(moves):
        move, urges = listed[place], odds[place]
        copies = count(hand, move & 15)
        if copies == 0:
            for kind in range(TYPES):
                urges[kind] = 0.0
            continue
        urges[EXPERT] = work.values[ROW, option]
        urges[SOUND] = sqrt(sqrt(work.values[ROW, option]))
        urges[HABITUAL] = work.urges[held, place, copies]
        urges[COUNTING] = exp(counted_worth(at, move, hand, 1.0) / _SLACK)
        urges[GREEDY] = copies * exp(counted_worth(at, move, hand, 0.0) / _SLACK)
        option += 1
    for kind in range(TYPES):
        total = 0.0
        for place in range(moves):
            total += odds[place, kind]
        for place in range(moves):
            if count(hand, listed[place] & 15):
                odds[place, kind] = (1.0 - _WHIM) * odds[place, kind] / total + _WHIM / options
