"""What an award is worth, and whether it is granted."""

from .events import Award, AwardKind, AwardRefusal
from .ruleset import Ruleset


def carton_points(pile: int, ruleset: Ruleset) -> int:
    """The worth of a pile that is counted at a deck's end.

    >>> from cuarenta_rules import TEMPORADA
    >>> [carton_points(pile, TEMPORADA) for pile in (19, 20, 21, 22, 23)]
    [0, 6, 8, 8, 10]
    """
    return ruleset.carton(pile)


def judge(
    seat: int, kind: AwardKind, points: int, score: int, muerte_subita: bool, ruleset: Ruleset
) -> Award:
    """Grant or refuse `points` to a seat whose side stands at `score`."""
    reason: AwardRefusal | None = None
    if kind not in ("caida", "caida_de_ronda", "mesa"):
        reason = "muerte_subita" if muerte_subita else ruleset.refusal(kind, points, score)
    after = score if reason else min(score + points, ruleset.target)
    return Award(seat, kind, points, reason is None, after, reason)
