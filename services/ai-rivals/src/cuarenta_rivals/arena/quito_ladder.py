"""The ladder in quito: the pairings that measure it at two seats and four, and its table."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, Final

from ..roster import ROSTER
from .running import Pairing
from .telling import markdown, win_rate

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


def table(ladder: Mapping[str, Any]) -> str:
    levels = {rival.id: f"level {rival.level}" for rival in ROSTER}
    rows = [["side", "against", "matches", "win rate", "CPU ms a play"]]
    for result in ladder["pairings"]:
        sides = result["contestants"]
        names = [
            " + ".join(levels.get(name, name) for name in side["name"].split(" + "))
            for side in sides
        ]
        cpu = f"{sides[0]['cpu_ms_a_play']:.2f}"
        rows.append([*names, f"{result['matches']:,}", win_rate(result), cpu])
    return markdown(rows)
