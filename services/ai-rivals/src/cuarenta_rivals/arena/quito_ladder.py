"""The ladder in quito: the pairings that measure it at two seats and four."""

from itertools import pairwise
from typing import Final

from ..roster import ROSTER
from .running import Pairing

_LEVELS: Final = [ROSTER[level - 1].id for level in (1, 4, 7, 10, 14)]
_STEPS: Final = [(higher, lower) for lower, higher in pairwise(_LEVELS)]
_TOP: Final = _LEVELS[-1]
_PAIRINGS: Final[list[Pairing]] = [
    ("greedy", "random") * 2,
    ("counter", "greedy") * 2,
    ("sampler", "counter") * 2,
    (_TOP, "counter") * 2,
    (_TOP, "sampler") * 2,
    (_TOP, "counter", "counter", "counter"),
    *(step * 2 for step in _STEPS),
    *_STEPS,
]


def pairings(pairs: int) -> dict[Pairing, int]:
    """How many pairs of matches each plays."""
    return dict.fromkeys(_PAIRINGS, pairs)
