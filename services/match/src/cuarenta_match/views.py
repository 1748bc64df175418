"""What one seat is told. Each secret is held back from the other seats here, or nowhere."""

import hmac
from collections.abc import Sequence
from typing import cast

from msgspec import Raw

import cuarenta_rules as rules
from cuarenta_contracts.announcements import SeatUpdate, Turn
from cuarenta_contracts.base import Json
from cuarenta_contracts.views import View
from cuarenta_contracts.wire import encode

from .domain.events import event_for
from .domain.match import Commit, Match, as_left


def seat_updates(
    match: Match, commits: Sequence[Commit], deadline: float | None
) -> tuple[SeatUpdate, ...]:
    """For each person at the match, or who leaves it in `commits`. They run up to its head."""
    updates = [_update(match, seat, who.id, commits, deadline, 0) for seat, who in match.players]
    for each in match.departures:
        if each.seq >= commits[0].seq and each is match.departure_of(each.player.id):
            left = as_left(match, each)
            updates.append(_update(left, each.seat, each.player.id, commits, None, 0))
    return tuple(updates)


def update_for(
    player: str, match: Match, commits: Sequence[Commit], deadline: float | None, after: int
) -> SeatUpdate | None:
    """`None` for somebody who never had a seat."""
    if departure := match.departure_of(player):
        return _update(as_left(match, departure), departure.seat, player, commits, None, after)
    for seat, who in match.players:
        if who.id == player:
            return _update(match, seat, player, commits, deadline, after)
    return None


def _update(
    match: Match,
    seat: int,
    player: str,
    commits: Sequence[Commit],
    deadline: float | None,
    after: int,
) -> SeatUpdate:
    events = [
        Raw(encode(event_for(event, seat, seq)))
        for commit in commits
        for seq, event in enumerate(commit.events, commit.seq)
        if after < seq <= match.seq
    ]
    status = match.status
    view = View(
        **rules.view(match.game, seat),
        id=match.id,
        seq=match.seq,
        host=match.host_seat,
        commitment=match.commitment,
        rival=match.rival,
        kept=match.kept,
        invite=match.start.invite if status == "waiting" else None,
        to_cut=match.to_cut,
        deadline=deadline,
        season_points=match.season_points(seat),
        tally=match.tally,
        counts=match.counts_for_season,
    )
    view.status = status  # The game knows nothing of waiting for a friend or a cut.
    return SeatUpdate(player, events, Raw(encode(view)))


def turn_of(match: Match, command_id: str) -> Turn:
    """What the rival on turn may know."""
    seat, rival = match.game.turn, match.rival_on_turn
    assert seat is not None and rival is not None
    return Turn(
        v=1 if match.game.ruleset is rules.TEMPORADA else 2,
        match_id=match.id,
        command_id=command_id,
        rival=rival,
        seq=match.seq,
        view=cast("Json", rules.view(match.game, seat)),
        history=[rules.event_for(event, seat) for event in match.deal],
        earlier=",".join([" ".join((play.card, *play.take)) for play in match.earlier]),
        dice=hmac.digest(match.start.seed.encode(), b"%d" % match.seq, "sha256").hex(),
    )
