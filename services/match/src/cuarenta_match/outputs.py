"""What leaves the match service. Each secret is held back here, or nowhere."""

import hmac
from collections.abc import Iterable, Sequence

import cuarenta_rules as rules
from cuarenta_contracts.announcements import MatchResult, SeatUpdate, Turn
from cuarenta_contracts.base import Json

from .events import DeckCut, MatchStarted, PlayerJoined, event_for
from .match import Commit, Match
from .settings import MatchSettings
from .timing import wait_of


def seat_update(
    match: Match, seat: int, commits: Iterable[Commit], settings: MatchSettings, after: int = 0
) -> SeatUpdate:
    """`commits` must run up to the match's head."""
    player, wait = match.seats[seat], wait_of(match, settings)
    assert player is not None
    status = match.status
    return SeatUpdate(
        player=player.id,
        events=[
            event_for(event, seat, seq)
            for commit in commits
            for seq, event in enumerate(commit.events, commit.seq)
            if seq > after
        ],
        view={
            "id": match.id,
            "seq": match.seq,
            **rules.view(match.game, seat),
            "status": status,
            "commitment": match.commitment,
            "rival": match.start.rival,
            "kept": match.kept,
            "invite": match.start.invite if status == "waiting" else None,
            "to_cut": match.to_cut,
            "deadline": wait.due_at if wait and wait.awaiting == "player" else None,
            "season_points": match.season_points(seat),
        },
    )


def turn_of(match: Match, command_id: str) -> Turn:
    seat, rival = match.game.turn, match.start.rival
    assert seat is not None and rival is not None
    return Turn(
        match_id=match.id,
        command_id=command_id,
        rival=rival,
        seq=match.seq,
        view=dict(rules.view(match.game, seat)),
        history=[rules.event_for(event, seat) for event in match.deck],
        dice=hmac.new(match.start.seed.encode(), b"%d" % match.seq, "sha256").hexdigest(),
    )


def record_of(match: Match, commits: Sequence[Commit]) -> Json:
    """It holds the seed and every deck, so only an ended match has one."""
    assert match.over
    events = (
        event
        for commit in commits
        for event in commit.events
        if not isinstance(event, MatchStarted | PlayerJoined | DeckCut)
    )
    return rules.Record.of(events, match.shuffle, match.game.ruleset).to_json()


def result_of(match: Match, commits: Sequence[Commit]) -> MatchResult:
    outcome = rules.outcome_for(match.game, 0)
    assert outcome is not None and match.start.rival is not None
    return MatchResult(
        match_id=match.id,
        command_id=commits[-1].command_id,
        player=match.start.host.id,
        seat=0,
        rival=match.start.rival,
        ended_at=match.changed_at,
        outcome=outcome,
        scores=match.game.scores,
        record=record_of(match, commits),
    )
