"""The whole ladder: the pairings that measure it, and its table."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, Final

from ..roster import ROSTER
from .results import ANCHOR
from .telling import win_rate

_LEVELS: Final = [rival.id for rival in ROSTER]
PAIRINGS: Final = [
    *((higher, lower) for lower, higher in pairwise(_LEVELS)),
    *((name, ANCHOR) for name in (*_LEVELS, "sampling", "random")),
    (_LEVELS[-1], "sampling"),
]


def table(ladder: Mapping[str, Any]) -> str:
    """In Markdown, which reads well in a terminal too."""
    results = {
        tuple(side["name"] for side in each["contestants"]): each for each in ladder["pairings"]
    }

    def row(level: object, name: str, below: str | None) -> list[str]:
        rated, against_anchor = ladder["ratings"][name], results[name, ANCHOR]
        return [
            str(level),
            name,
            f"{rated['rating']} ± {rated['margin_95']}",
            win_rate(results[name, below]) if below else "",
            win_rate(against_anchor),
            f"{against_anchor['contestants'][0]['cpu_ms_a_play']:.2f}",
        ]

    rows = [
        ["level", "name", "Elo", "against the level below", f"against {ANCHOR}", "CPU ms a play"]
    ]
    for rival, below in zip(ROSTER, [None, *_LEVELS], strict=False):
        rows.append(row(rival.level, rival.id, below))
    rows += [row("", "sampling", None), row("", "random", None)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    lines = [f"| {' | '.join(map(str.ljust, cells, widths))} |" for cells in rows]
    top = f"Level {len(ROSTER)} against sampling: {win_rate(results[_LEVELS[-1], 'sampling'])}."
    return "\n".join([*lines, "", top])
