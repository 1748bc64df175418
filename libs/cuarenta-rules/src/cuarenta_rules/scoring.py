"""What an award is worth, and whether it is granted."""

from .events import Award, AwardKind, AwardRefusal
from .ruleset import Ruleset


def carton_points(pile: int, ruleset: Ruleset) -> int:
    """The worth of a pile at a deck's end.

    >>> from cuarenta_rules import TEMPORADA
    >>> [carton_points(pile, TEMPORADA) for pile in (19, 20, 21, 22, 23)]
    [0, 6, 8, 8, 10]
    """
    return pile + pile % 2 - ruleset.carton_discount if pile >= ruleset.carton_from else 0


def judge(
    seat: int, kind: AwardKind, points: int, score: int, muerte_subita: bool, ruleset: Ruleset
) -> Award:
    """Grant or refuse `points` to a seat that stands at `score`."""
    reason: AwardRefusal | None = None
    if kind not in ("caida", "caida_de_ronda", "mesa"):
        if muerte_subita:
            reason = "muerte_subita"
        elif score >= ruleset.only_caidas_from:
            reason = "no_juega"
        elif score + points > ruleset.target:
            reason = "over_target"
    after = score if reason else min(score + points, ruleset.target)
    return Award(seat, kind, points, reason is None, after, reason)
