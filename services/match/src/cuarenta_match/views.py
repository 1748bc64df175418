"""What one seat is told. Each secret is held back from the other seat here, or nowhere."""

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
from .domain.match import Commit, Match


def seat_updates(
    match: Match, commits: Sequence[Commit], deadline: float | None, after: int = 0
) -> tuple[SeatUpdate, ...]:
    """For each person at the match. `commits` must run up to its head."""
    status, kept, to_cut = match.status, match.kept, match.to_cut
    updates = []
    for seat, player in match.players:
        events = [
            Raw(encode(event_for(event, seat, seq)))
            for commit in commits
            for seq, event in enumerate(commit.events, commit.seq)
            if seq > after
        ]
        view = View(
            **rules.view(match.game, seat),
            id=match.id,
            seq=match.seq,
            commitment=match.commitment,
            rival=match.start.rival,
            kept=kept,
            invite=match.start.invite if status == "waiting" else None,
            to_cut=to_cut,
            deadline=deadline,
            season_points=match.season_points(seat),
            counts=match.counts_for_season,
        )
        view.status = status  # The game knows nothing of waiting for a friend or a cut.
        updates.append(SeatUpdate(player.id, events, Raw(encode(view))))
    return tuple(updates)


def turn_of(match: Match, command_id: str) -> Turn:
    """What the rival on turn may know."""
    seat, rival = match.game.turn, match.start.rival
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
