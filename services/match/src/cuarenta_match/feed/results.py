"""The `results` topic's summary of a match, for readers that were written before the feed."""

from cuarenta_contracts.announcements import MatchResult
from cuarenta_rules import outcome_for

from ..domain.match import Commit, Match
from ..domain.records import record_of


def result_of(match: Match, last: Commit) -> MatchResult:
    outcome = outcome_for(match.game, 0)
    assert outcome is not None and match.start.rival is not None
    return MatchResult(
        match_id=match.id,
        command_id=last.command_id,
        player=match.start.host.id,
        seat=0,
        rival=match.start.rival,
        ended_at=match.changed_at,
        outcome=outcome,
        scores=match.game.scores,
        record=record_of(match),
    )
