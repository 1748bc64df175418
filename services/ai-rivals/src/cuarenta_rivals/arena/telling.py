"""Results, in words and tables."""

from collections.abc import Mapping
from typing import Any

from ..roster import ROSTER


def win_rate(result: Mapping[str, Any]) -> str:
    low, high = result["win_rate_95"]
    return f"{result['win_rate']:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def _gap(elo: float | None, rate: float) -> str:
    return ("+∞" if rate > 0.5 else "-∞") if elo is None else f"{round(elo):+}"


def tell(result: Mapping[str, Any]) -> str:
    sides = result["contestants"]
    low, high = map(_gap, result["elo_95"], result["win_rate_95"])
    rows = [["in 100 plays", *(side["name"] for side in sides)]]
    for deed in sides[0]["in_100_plays"]:
        rows.append(
            [deed.replace("_", " "), *(f"{each['in_100_plays'][deed]:.1f}" for each in sides)]
        )
    rows.append(["CPU ms a play", *(f"{side['cpu_ms_a_play']:.3f}" for side in sides)])
    width = max(len(cell) for row in rows for cell in row[1:])
    return "\n".join(
        [
            f"{sides[0]['name']} won {result['wins']:,} of {result['matches']:,} matches against"
            f" {sides[1]['name']}, with 95% intervals:",
            f"  win rate  {win_rate(result)}",
            f"  Elo       {_gap(result['elo'], result['win_rate'])} ({low} to {high})",
            "",
            *(f"{label:16}{first:>{width}}  {second:>{width}}" for label, first, second in rows),
        ]
    )


def markdown(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    ruled = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "\n".join(f"| {' | '.join(map(str.ljust, cells, widths))} |" for cells in ruled)


def table_of_pairings(report: Mapping[str, Any]) -> str:
    levels = {rival.id: f"level {rival.level}" for rival in ROSTER}
    rows = [["side", "against", "matches", "win rate", "CPU ms a play"]]
    for result in report["pairings"]:
        sides = result["contestants"]
        names = [
            " + ".join(levels.get(name, name) for name in side["name"].split(" + "))
            for side in sides
        ]
        cpu = f"{sides[0]['cpu_ms_a_play']:.2f}"
        rows.append([*names, f"{result['matches']:,}", win_rate(result), cpu])
    return markdown(rows)
