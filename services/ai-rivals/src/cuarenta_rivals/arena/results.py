"""From tallies to win rates and ratings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log, log10, sqrt
from typing import Any, Final, TypeAlias

from .matches import Tally

Result: TypeAlias = dict[str, Any]

ANCHOR: Final = "greedy"
ANCHOR_RATING: Final = 1000
_Z95: Final = 1.96
_ELO_A_LOG_ODDS: Final = 400 / log(10)


def elo(rate: float) -> float | None:
    """The gap in rating that a win rate stands for; none if one side won every match."""
    return round(400 * log10(rate / (1 - rate)), 1) if 0 < rate < 1 else None


def _mean_and_error(pairs: Counter[int]) -> tuple[float, float]:
    """By pairs, whose two matches share their luck. One more won and lost keep it honest if few."""
    padded = pairs + Counter({0: 1, 2: 1})
    total = padded.total()
    mean = sum(won / 2 * count for won, count in padded.items()) / total
    squares = sum((won / 2 - mean) ** 2 * count for won, count in padded.items())
    return mean, sqrt(squares / (total - 1) / total)


def side_names(names: Sequence[str]) -> tuple[str, str]:
    """From the contestants by seat. Partners sit opposite."""
    return " + ".join(names[::2]), " + ".join(names[1::2])


def summarize(names: Sequence[str], tally: Tally) -> Result:
    """`names` go by seat. The rates and the Elo are the first side's."""
    first, second = side_names(names)
    matches = 2 * tally.pairs.total()
    wins = tally.pairs[1] + 2 * tally.pairs[2]
    mean, error = _mean_and_error(tally.pairs)
    interval = [max(0.0, mean - _Z95 * error), min(1.0, mean + _Z95 * error)]
    return {
        "matches": matches,
        "wins": wins,
        "win_rate": wins / matches,
        "win_rate_95": [round(end, 4) for end in interval],
        "elo": elo(wins / matches),
        "elo_95": list(map(elo, interval)),
        "contestants": [
            {"name": first, **_habits(*tally.deeds)},
            {"name": second, **_habits(*tally.deeds[::-1])},
        ],
    }


def _habits(mine: Counter[str], theirs: Counter[str]) -> dict[str, Any]:
    plays = max(mine["plays"], 1)
    counts = {name: mine[name] for name in ("caidas", "limpias", "cards", "baits")}
    counts["caidas_conceded"] = theirs["caidas"]
    return {
        "cpu_ms_a_play": round(mine["nanoseconds"] / plays / 1e6, 4),
        "in_100_plays": {name: round(100 * count / plays, 2) for name, count in counts.items()},
    }


def ratings(results: Sequence[Mapping[str, Any]]) -> dict[str, dict[str, int]]:
    """The Elo ratings that fit all the pairings best, by weighted least squares on log odds."""
    import numpy as np

    sides = [[each["name"] for each in result["contestants"]] for result in results]
    names = list(dict.fromkeys(name for pair in sides for name in pair if name != ANCHOR))
    design, gaps = np.zeros((len(results), len(names))), np.zeros(len(results))
    for row, (result, pair) in enumerate(zip(results, sides, strict=True)):
        rate = (result["wins"] + 0.5) / (result["matches"] + 1)
        low, high = result["win_rate_95"]
        weight = rate * (1 - rate) * 2 * _Z95 / (high - low) / _ELO_A_LOG_ODDS
        gaps[row] = weight * _ELO_A_LOG_ODDS * log(rate / (1 - rate))
        for name, sign in zip(pair, (1, -1), strict=True):
            if name != ANCHOR:
                design[row, names.index(name)] = sign * weight
    covariance = np.linalg.inv(design.T @ design)
    fitted, margins = covariance @ design.T @ gaps, _Z95 * np.sqrt(covariance.diagonal())
    return {ANCHOR: {"rating": ANCHOR_RATING, "margin_95": 0}} | {
        name: {"rating": round(ANCHOR_RATING + gap), "margin_95": round(margin)}
        for name, gap, margin in zip(names, fitted.tolist(), margins.tolist(), strict=True)
    }
