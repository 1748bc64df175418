"""What leaves the match service. Each secret is held back here, or nowhere."""

import hmac
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from msgspec import Raw

import cuarenta_rules as rules
from cuarenta_contracts.announcements import MatchResult, MatchUpdate, SeatUpdate, Turn
from cuarenta_contracts.base import Json, Problem
from cuarenta_contracts.wire import encode

from .events import event_for
from .match import Commit, Match
from .settings import MatchSettings
from .timing import wait_of


def update_of(
    match: Match, command_id: str, commits: Sequence[Commit], settings: MatchSettings
) -> MatchUpdate:
    seats = tuple([seat_update(match, seat, commits, settings) for seat, _ in match.players])
    return MatchUpdate(match_id=match.id, command_id=command_id, seats=seats)


def refusal_of(match_id: str, command_id: str, refusal: rules.Refusal) -> MatchUpdate:
    problem = Problem(code=refusal.code, message=refusal.message)
    return MatchUpdate(match_id=match_id, command_id=command_id, refusal=problem)


def seat_update(
    match: Match, seat: int, commits: Sequence[Commit], settings: MatchSettings, after: int = 0
) -> SeatUpdate:
    """`commits` must run up to the match's head."""
    player, status, wait = match.seats[seat], match.status, wait_of(match, settings)
    assert player is not None
    events = [
        Raw(encode(event_for(event, seat, seq)))
        for commit in commits
        for seq, event in enumerate(commit.events, commit.seq)
        if seq > after
    ]
    view = {
        **rules.view(match.game, seat),
        "id": match.id,
        "seq": match.seq,
        "status": status,
        "commitment": match.commitment,
        "rival": match.start.rival,
        "kept": match.kept,
        "invite": match.start.invite if status == "waiting" else None,
        "to_cut": match.to_cut,
        "deadline": wait.due_at if wait and wait.awaiting == "player" else None,
        "season_points": match.season_points(seat),
    }
    return SeatUpdate(player.id, events, Raw(encode(view)))


def turn_of(match: Match, command_id: str) -> Turn:
    seat, rival = match.game.turn, match.start.rival
    assert seat is not None and rival is not None
    return Turn(
        match_id=match.id,
        command_id=command_id,
        rival=rival,
        seq=match.seq,
        view=cast("Json", rules.view(match.game, seat)),
        history=[rules.event_for(event, seat) for event in match.deal],
        earlier=match.past.plays[-1],
        dice=hmac.digest(match.start.seed.encode(), b"%d" % match.seq, "sha256").hex(),
    )


def record_of(match: Match) -> Json:
    """It holds the seed and every deck, so only an ended match has one."""
    assert match.over
    past = match.past.closing(match.deal)
    record = rules.Record.of(match.deal, match.shuffle, match.game.ruleset)
    return replace(record, decks=past.every_deck(), plays=past.every_play()).to_json()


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
