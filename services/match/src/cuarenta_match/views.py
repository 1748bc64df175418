"""What a seat or a spectator is told. Each secret is held back here, or nowhere."""

import hmac
from collections.abc import Sequence
from typing import cast

from msgspec import Raw

import cuarenta_rules as rules
from cuarenta_contracts.announcements import SeatUpdate, Turn
from cuarenta_contracts.base import Json
from cuarenta_contracts.frames import PublicFrame
from cuarenta_contracts.views import PublicView
from cuarenta_contracts.wire import encode

from .domain.events import event_for
from .domain.match import Commit, Departure, Match, as_left


def seat_updates(
    match: Match, commits: Sequence[Commit], deadline: float | None
) -> tuple[SeatUpdate, ...]:
    """For each person at the match, or who leaves it in `commits`. They run up to its head."""
    public = _public_view(match, deadline)
    updates = [_update(match, public, seat, who.id, commits, 0) for seat, who in match.players]
    for each in match.departures:
        if each.seq >= commits[0].seq and each is match.departure_of(each.player.id):
            updates.append(_last_update(match, each, commits, 0))
    return tuple(updates)


def update_for(
    player: str, match: Match, commits: Sequence[Commit], deadline: float | None, after: int
) -> SeatUpdate | None:
    """`None` for somebody who never had a seat."""
    if departure := match.departure_of(player):
        return _last_update(match, departure, commits, after)
    for seat, who in match.players:
        if who.id == player:
            return _update(match, _public_view(match, deadline), seat, player, commits, after)
    return None


def public_update(
    match: Match, commits: Sequence[Commit], deadline: float | None, after: int
) -> PublicFrame:
    """For a spectator."""
    view = _public_view(match, deadline)
    return PublicFrame(_events_for(None, commits, after, match.seq), Raw(encode(view)))


def _public_view(match: Match, deadline: float | None) -> PublicView:
    """The invite is held back too, since it would give a spectator a seat."""
    return {
        "id": match.id,
        "seq": match.seq,
        **rules.public_view(match.game),
        "status": match.status,  # The game knows nothing of waiting for a friend or a cut.
        "host": match.host_seat,
        "commitment": match.commitment,
        "rival": match.rival,
        "kept": match.kept,
        "to_cut": match.to_cut,
        "deadline": deadline,
        "tally": match.tally,
        "outcome": match.ending.outcome_for(None) if match.ending else None,
        "absent": list(match.absent),
        "paused": match.is_paused,
        "rated": match.rated,
        "counts": match.counts_for_season,
        "challenge": match.invitee is not None,
        "declined": match.is_declined,
        "strangers": match.start.strangers,
        "tournament": match.start.tournament,
        "reserve": list(match.reserve) or None,
        "seat": None,
        "hand": [],
        "legal": [],
        "invite": None,
        "season_points": None,
    }


def _update(
    match: Match, public: PublicView, seat: int, player: str, commits: Sequence[Commit], after: int
) -> SeatUpdate:
    """A seat is shown what a spectator is, with its own secrets filled in."""
    view = {
        **public,
        **rules.private_view(match.game, seat),
        "invite": match.start.invite if public["status"] == "waiting" else None,
        "season_points": match.season_points(seat),
        "outcome": match.ending.outcome_for(seat) if match.ending else None,
    }
    return SeatUpdate(player, _events_for(seat, commits, after, match.seq), Raw(encode(view)))


def _last_update(
    match: Match, departure: Departure, commits: Sequence[Commit], after: int
) -> SeatUpdate:
    left, player = as_left(match, departure), departure.player.id
    return _update(left, _public_view(left, None), departure.seat, player, commits, after)


def _events_for(seat: int | None, commits: Sequence[Commit], after: int, until: int) -> list[Raw]:
    return [
        Raw(encode(event_for(event, seat, seq)))
        for commit in commits
        for seq, event in enumerate(commit.events, commit.seq)
        if after < seq <= until
    ]


def turn_of(match: Match, command_id: str) -> Turn:
    """What the rival on turn may know."""
    seat, rival = match.game.turn, match.rival_on_turn
    assert seat is not None and rival is not None
    return Turn(
        match_id=match.id,
        command_id=command_id,
        rival=rival,
        seq=match.seq,
        view=cast("Json", rules.view(match.game, seat)),
        history=[rules.event_for(event, seat) for event in match.deal],
        earlier=",".join([" ".join((play.card, *play.take)) for play in match.earlier]),
        dice=hmac.digest(match.start.seed.encode(), b"%d" % match.seq, "sha256").hex(),
    )
