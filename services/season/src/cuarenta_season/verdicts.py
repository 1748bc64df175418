"""Scoring a result again: season takes the record's word, never the sender's."""

from typing import NamedTuple

from cuarenta_contracts.announcements import MatchResult
from cuarenta_rules import RULESETS, RecordError, outcome_for, parse_record, replay, season_points


class Verdict(NamedTuple):
    """`set_aside` says why the result earns nothing and isn't counted."""

    result: MatchResult
    points: int = 0
    set_aside: str | None = None


def score(result: MatchResult) -> Verdict | None:
    """`None` for a ruleset that this release doesn't know: it stays pending for one that does."""
    ruleset = result.record.get("ruleset")
    if isinstance(ruleset, str) and ruleset not in RULESETS:
        return None
    try:
        record = parse_record(result.record)
        state = replay(record).state
    except RecordError as error:
        return Verdict(result, set_aside=f"{error.code}: {error.message}")
    outcome = outcome_for(state, result.seat)
    if any(record.start):
        return Verdict(result, set_aside="the record doesn't start at 0-0")
    if (outcome, state.scores) != (result.outcome, result.scores):
        claim = f"{result.outcome} at {result.scores}"
        return Verdict(
            result, set_aside=f"the record gives {outcome} at {state.scores}, not {claim}"
        )
    return Verdict(result, season_points(result.outcome, record.ruleset))
