"""A slip is a play that gave away a noticeable chance. Its facts say why another was better."""

from typing import Final

from .facts import Fact

LEAST_LOSS: Final = 0.005
"""A smaller loss would be shown as 0%."""
_LEAST_GAP: Final = 0.01
"""Two risks that are closer could be shown as the same percentage."""

_RISKS: Final = ("risks_caida", "risks_ronda", "risks_limpia")
_SETBACKS: Final = ("refused", "reaches_38", "reaches_30")
_GAINS: Final = ("wins", "secures_carton")
_SHELTERS: Final = ("safe_from_caida", "declined_before")


def reasons(played: list[Fact], best: list[Fact]) -> tuple[list[Fact], list[Fact]]:
    """Of each play's facts, those that favour the best play over the one that was made."""
    own, other = ({fact["kind"]: fact for fact in facts} for facts in (played, best))

    def excess(kind: str, field: str) -> float:
        """How much more of it the play made has than the best one."""
        return float(own.get(kind, {}).get(field, 0) - other.get(kind, {}).get(field, 0))

    riskier = {kind for kind in _RISKS if excess(kind, "chance") >= _LEAST_GAP}
    against = riskier | {kind for kind in _SETBACKS if kind not in other}
    if riskier:
        against.add("hand_known")
    merits = riskier | {kind for kind in _GAINS if kind not in own}
    if excess("scores", "points") < 0:
        merits.add("scores")
    if excess("takes", "count") < 0:
        merits.add("takes")
    if "risks_caida" in riskier:
        merits.update(_SHELTERS)
    return (
        [fact for fact in played if fact["kind"] in against],
        [fact for fact in best if fact["kind"] in merits],
    )
