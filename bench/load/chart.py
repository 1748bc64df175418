"""The `cost` scenario as a picture."""

from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

from .meter import Figures

_COLOURS = {
    "gateway": "#c8372d",
    "match": "#e9a13b",
    "kafka": "#2f6f8f",
    "postgres": "#58a08a",
    "node": "#8a8a8a",
    "other": "#5b4a7d",
}


def draw(figures: Figures, file: Path) -> None:
    figure = Figure(figsize=(8, 1.5 + len(figures)), layout="constrained")
    axes, shown = figure.subplots(), {}
    for load, pair in figures.items():
        for system in ("cuarenta", "boardgame.io"):
            label, left = f"{system}, {load}", 0.0
            for part, ms in pair[system]["cpu_ms_a_play_by_part"].items():
                kind = kind if (kind := part.removesuffix("-0")) in _COLOURS else "other"
                shown[kind] = axes.barh(label, ms, left=left, color=_COLOURS[kind])
                left += ms
            axes.annotate(f" {left:.2f}", (left, label), va="center")
    axes.invert_yaxis()
    axes.margins(x=0.08)
    axes.set_xlabel("CPU a play, all server processes (ms)")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(
        shown.values(), shown, loc="lower left", bbox_to_anchor=(0, 1), ncols=3, frameon=False
    )
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "cuarenta"}):
        figure.savefig(file, metadata={"Date": None})
