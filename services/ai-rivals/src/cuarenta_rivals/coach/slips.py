"""A slip is a play that gave away a noticeable chance. Its facts say why another was better."""

from collections.abc import Iterable
from typing import Final

from .facts import Fact, Moment
from .gains import OURS, THEIRS, Comparison, clear_mean, gains

_LEAST_GAPS: Final = {"risks_caida": 0.05, "risks_limpia": 0.05, "risks_ronda": 0.01}
"""By risk. A smaller gap is worth about a tenth of a point, too little to explain any slip."""

_TRAPS: Final = ("reaches_38", "reaches_30")
_AT_ONCE: Final = ("wins", "scores")
_SHELTERS: Final = ("safe_from_caida", "declined_before")


def reasons(
    moment: Moment,
    played: list[Fact],
    best: list[Fact],
    to_deal_end: Iterable[Comparison],
    to_deck_end: Iterable[Comparison] = (),
) -> tuple[list[Fact], list[Fact]] | None:
    """The facts against the play made and those for the best one, or None if it may be no slip.

    `played` and `best` are each play's own facts. Each comparison costs more than the one before,
    and is made only while the gain has yet to show.
    """
    own, other = ({fact["kind"]: fact for fact in facts} for facts in (played, best))
    if "wins" in other:
        return [], [fact for fact in best if fact["kind"] in _AT_ONCE]
    later: list[Fact] = []
    of_the_deal = None
    for of_the_deal in to_deal_end:
        if of_the_deal.edge < 0:
            return None
        if later := gains(moment, of_the_deal):
            break
    if of_the_deal and not later:
        if not of_the_deal.edge:
            return None
        later = [fact for compared in to_deck_end for fact in gains(moment, compared)]

    against, merits = _differences(own, other)
    if of_the_deal:
        passing = _passing(moment, of_the_deal)
        against, merits = against - passing, merits - passing
    if "risks_caida" in against:
        merits.update(_SHELTERS)
    if against & _LEAST_GAPS.keys():
        against.add("hand_known")
    # A higher score is a setback only where it costs the carton.
    if any(fact["kind"] == "saves_carton" for fact in later):
        against.update(kind for kind in _TRAPS if kind not in other)
    kept = [fact for fact in best if fact["kind"] in merits]
    return (
        [fact for fact in played if fact["kind"] in against],
        [fact for fact in kept if fact["kind"] in _AT_ONCE]
        + later
        + [fact for fact in kept if fact["kind"] not in _AT_ONCE],
    )


def _differences(own: dict[str, Fact], other: dict[str, Fact]) -> tuple[set[str], set[str]]:
    """The kinds in which the play made is the worse, and those in which the best is the better."""

    def excess(kind: str, field: str) -> float:
        """How much more of it the play made has than the best one."""
        return float(own.get(kind, {}).get(field, 0) - other.get(kind, {}).get(field, 0))

    riskier = {kind for kind, gap in _LEAST_GAPS.items() if excess(kind, "chance") >= gap}
    against = riskier | ({"refused"} - other.keys())
    merits = riskier | ({"secures_carton"} - own.keys())
    if excess("scores", "points") < 0:
        merits.add("scores")
    if excess("takes", "count") < 0:
        merits.add("takes")
    return against, merits


def _passing(moment: Moment, compared: Comparison) -> set[str]:
    """The kinds whose advantage is gone by the deal's end, as when a risk is only put off."""
    passing = set()
    if not moment.cards_count or clear_mean(compared.lead("piles"), 0) <= 0:
        passing.add("takes")
    if clear_mean(compared.more("scores", THEIRS), 0) >= 0:
        passing.update(_LEAST_GAPS)
    if clear_mean(compared.more("scores", OURS), 0) <= 0:
        passing.add("scores")
    return passing
