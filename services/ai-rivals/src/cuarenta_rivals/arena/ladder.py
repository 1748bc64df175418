"""The whole ladder in temporada: the pairings that measure it, and its tables."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, Final

from ..roster import ROSTER, Style
from .results import ANCHOR
from .running import Pairing
from .telling import markdown, win_rate

_LEVELS: Final = [rival.id for rival in ROSTER]
_STEPS: Final = [(higher, lower) for lower, higher in pairwise(_LEVELS)]
_CHECKS: Final = [
    (_LEVELS[0], ANCHOR),
    ("sampling", ANCHOR),
    (_LEVELS[-1], ANCHOR),
    (_LEVELS[-1], "sampling"),
]
SIGNATURES: Final[dict[Style, str]] = {
    "hunter": "caidas",
    "collector": "cards",
    "sweeper": "limpias",
    "cautious": "caidas_conceded",
    "trapper": "baits",
}


def pairings(pairs: int) -> dict[Pairing, int]:
    """How many pairs of matches each plays. A quarter is enough to show a rival's style."""
    styles: dict[Pairing, int] = {(name, ANCHOR): (pairs + 3) // 4 for name in _LEVELS[1:-1]}
    return {**dict.fromkeys(_STEPS + _CHECKS, pairs), **styles}


def table(ladder: Mapping[str, Any]) -> str:
    """In Markdown, which reads well in a terminal too."""
    results = {
        tuple(side["name"] for side in each["contestants"]): each for each in ladder["pairings"]
    }
    levels = [
        ["level", "rival", "Elo", "beats the level below", f"beats {ANCHOR}", "CPU ms a play"]
    ]
    styles = [["level", "style", *(deed.replace("_", " ") for deed in SIGNATURES.values())]]
    for rival, step in zip(ROSTER, [None, *_STEPS], strict=True):
        rated, anchored = ladder["ratings"][rival.id], results[rival.id, ANCHOR]
        side = anchored["contestants"][0]
        levels.append(
            [
                str(rival.level),
                rival.id,
                f"{rated['rating']} ± {rated['margin_95']}",
                win_rate(results[step]) if step else "",
                win_rate(anchored),
                f"{side['cpu_ms_a_play']:.2f}",
            ]
        )
        counts = [f"{side['in_100_plays'][deed]:.1f}" for deed in SIGNATURES.values()]
        styles.append([str(rival.level), rival.style, *counts])
    sampling = [
        [" against ".join(pair), win_rate(results[pair])] for pair in _CHECKS if "sampling" in pair
    ]
    return "\n\n".join(
        [
            markdown(levels),
            markdown([["pairing", "win rate"], *sampling]),
            f"In 100 plays against {ANCHOR}:",
            markdown(styles),
        ]
    )
