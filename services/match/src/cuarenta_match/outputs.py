"""What leaves the match service. Each secret is held back here, or nowhere."""

import hmac
from collections.abc import Sequence

import cuarenta_rules as rules
from cuarenta_contracts.announcements import MatchResult, MatchUpdate, SeatUpdate, Turn
from cuarenta_contracts.base import Json, Problem

from .events import event_for
from .match import Commit, Match
from .settings import MatchSettings
from .timing import wait_of


def update_of(
    match: Match, command_id: str, commits: Sequence[Commit], settings: MatchSettings
) -> MatchUpdate:
    shared = _shared_view(match, settings)
    seats = tuple([_for_seat(match, seat, commits, 0, shared) for seat, _ in match.players])
    return MatchUpdate(match_id=match.id, command_id=command_id, seats=seats)


def refusal_of(match_id: str, command_id: str, refusal: rules.Refusal) -> MatchUpdate:
    problem = Problem(code=refusal.code, message=refusal.message)
    return MatchUpdate(match_id=match_id, command_id=command_id, refusal=problem)


def seat_update(
    match: Match, seat: int, commits: Sequence[Commit], settings: MatchSettings, after: int
) -> SeatUpdate:
    """`commits` must run up to the match's head."""
    return _for_seat(match, seat, commits, after, _shared_view(match, settings))


def _shared_view(match: Match, settings: MatchSettings) -> Json:
    status, wait = match.status, wait_of(match, settings)
    return {
        "id": match.id,
        "seq": match.seq,
        "status": status,
        "commitment": match.commitment,
        "rival": match.start.rival,
        "kept": match.kept,
        "invite": match.start.invite if status == "waiting" else None,
        "to_cut": match.to_cut,
        "deadline": wait.due_at if wait and wait.awaiting == "player" else None,
    }


def _for_seat(
    match: Match, seat: int, commits: Sequence[Commit], after: int, shared: Json
) -> SeatUpdate:
    player = match.seats[seat]
    assert player is not None
    return SeatUpdate(
        player=player.id,
        events=[
            event_for(event, seat, seq)
            for commit in commits
            for seq, event in enumerate(commit.events, commit.seq)
            if seq > after
        ],
        view={**rules.view(match.game, seat), **shared, "season_points": match.season_points(seat)},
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
        history=[rules.event_for(event, seat) for event in match.decks[-1]],
        dice=hmac.new(match.start.seed.encode(), b"%d" % match.seq, "sha256").hexdigest(),
    )


def record_of(match: Match) -> Json:
    """It holds the seed and every deck, so only an ended match has one."""
    assert match.over
    events = (event for deck in match.decks for event in deck)
    return rules.Record.of(events, match.shuffle, match.game.ruleset).to_json()


def result_of(match: Match, command_id: str) -> MatchResult:
    outcome = rules.outcome_for(match.game, 0)
    assert outcome is not None and match.start.rival is not None
    return MatchResult(
        match_id=match.id,
        command_id=command_id,
        player=match.start.host.id,
        seat=0,
        rival=match.start.rival,
        ended_at=match.changed_at,
        outcome=outcome,
        scores=match.game.scores,
        record=record_of(match),
    )
