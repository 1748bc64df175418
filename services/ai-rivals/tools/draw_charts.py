"""Draw the docs' charts from the figures in `measured/`."""

import json
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.ticker import PercentFormatter

from cuarenta_rivals.roster import ROSTER

MEASURED = Path(__file__).resolve().parents[1] / "measured"
IMAGES = MEASURED.parents[2] / "docs" / "img"
INK, GREY = "#14634a", "#777777"
CALIBRATIONS = {
    "temporada": "calibration.json",
    "quito, two seats": "calibration-quito-2.json",
    "quito, four seats": "calibration-quito-4.json",
}


def measured(name: str) -> Any:
    return json.loads((MEASURED / name).read_text())


def draw_ladder(ladder: dict[str, Any]) -> None:
    figure, axes = plt.subplots(figsize=(8, 4.8), layout="constrained")
    rated = [ladder["ratings"][rival.id] for rival in ROSTER]
    ratings, margins = ([each[key] for each in rated] for key in ("rating", "margin_95"))
    labels = [f"{rival.level}  {rival.name}" for rival in ROSTER]
    axes.errorbar(ratings, labels, xerr=margins, fmt="o", markersize=4, color=INK)
    for place, rating in enumerate(ratings):
        axes.text(rating + margins[place] + 6, place, str(rating), va="center", color=INK)
    for baseline in ("greedy", "sampling"):
        rating = ladder["ratings"][baseline]["rating"]
        axes.axvline(rating, color=GREY, linestyle=":", linewidth=1)
        axes.text(rating + 6, 0, baseline, va="center", color=GREY)
    axes.margins(x=0.08)
    axes.set_xlabel("Elo, with 95% intervals")
    figure.savefig(IMAGES / "ladder.png")


def draw_calibrations(calibrations: dict[str, dict[str, Any]]) -> None:
    figure, panels = plt.subplots(
        ncols=len(calibrations), sharey=True, figsize=(10, 3.8), layout="constrained"
    )
    for axes, (title, calibration) in zip(panels, calibrations.items(), strict=True):
        chances, won, margins = (
            [each[key] for each in calibration["bins"]] for key in ("chance", "won", "margin_95")
        )
        axes.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1, label="perfect calibration")
        axes.errorbar(chances, won, margins, fmt="o", ms=4, color=INK, label="measured, 95%")
        axes.set(title=title, xlabel="The coach's chance of winning", aspect="equal")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(PercentFormatter(1))
    panels[0].set_ylabel("Went on to win")
    panels[0].legend(frameon=False)
    figure.savefig(IMAGES / "calibration.png")


if __name__ == "__main__":
    plt.rcParams.update({"axes.spines.top": False, "axes.spines.right": False, "savefig.dpi": 120})
    IMAGES.mkdir(exist_ok=True)
    draw_ladder(measured("ladder.json"))
    draw_calibrations({title: measured(name) for title, name in CALIBRATIONS.items()})
