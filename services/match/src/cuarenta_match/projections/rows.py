"""The rows that follow from a match's state.

They are stored in the transaction that appends its events, so they are never behind the log.
"""

import json
from collections.abc import Iterable
from typing import Final

from cuarenta_contracts.wire import encode
from cuarenta_rules import outcome_for
from cuarenta_runtime.bulk import Row, Rows, Step

from ..domain.match import Match, as_left
from ..feed.public import revealed_at_the_end
from ..log.streams import Change
from ..settings import MatchSettings
from . import tables
from .timers import timer_of

_MATCHES: Final = Step("overwrite", tables.matches)
_SEATS: Final = Step("overwrite", tables.seats)
_NO_SEATS: Final = Step("delete", tables.seats)
_ENDINGS: Final = Step("overwrite", tables.endings)
_TIMERS: Final = Step("overwrite", tables.timers)
_NO_TIMERS: Final = Step("delete", tables.timers)


def rows_after(changes: Iterable[Change], settings: MatchSettings) -> Rows:
    """Only those that the changes touch: a play moves nothing but its match's timer."""
    rows = _no_rows()
    for change in changes:
        before, match = change.stream.match, change.match
        if match and change.commits:
            if before is None or _is_listed_differently(before, match):
                _add_to_directory(rows, match, before)
            _set_timer(rows, match, settings)
    return rows


def _is_listed_differently(before: Match, match: Match) -> bool:
    is_reseated = before.seats is not match.seats or before.absent != match.absent
    return is_reseated or before.status != match.status


def all_rows(matches: Iterable[Match], settings: MatchSettings) -> Rows:
    rows = _no_rows()
    for match in matches:
        _add_to_directory(rows, match)
        _set_timer(rows, match, settings)
    return rows


def directory_rows(matches: Iterable[Match]) -> Rows:
    rows = _no_rows()
    for match in matches:
        _add_to_directory(rows, match)
    return rows


def _no_rows() -> Rows:
    return {step: [] for step in (_MATCHES, _SEATS, _NO_SEATS, _ENDINGS, _TIMERS, _NO_TIMERS)}


def _add_to_directory(rows: Rows, match: Match, before: Match | None = None) -> None:
    rows[_MATCHES].append(_match_row(match))
    rows[_SEATS] += (seats := _seat_rows(match)).values()
    if match.over:
        rows[_ENDINGS].append((match.id, encode(revealed_at_the_end(match)).decode()))
    if before:
        rows[_NO_SEATS] += [(match.id, seat) for seat, _ in before.players if seat not in seats]


def _set_timer(rows: Rows, match: Match, settings: MatchSettings) -> None:
    if timer := timer_of(match, settings):
        rows[_TIMERS].append((match.id, match.seq, timer.awaiting, timer.due_at))
    else:
        rows[_NO_TIMERS].append((match.id,))


def _match_row(match: Match) -> Row:
    values = {
        "id": match.id,
        "invite": match.start.invite,
        "rival": match.rival,
        "status": match.status,
        "kept": match.kept,
        "started_at": match.started_at,
        "ended_at": match.changed_at if match.over else None,
        "scores": json.dumps(match.game.scores) if match.over else None,
        "winner": match.game.winner,
        "abandoned": match.game.abandoned,
        "absent": json.dumps(match.absent) if match.absent else None,
    }
    return _MATCHES.row(values)


def _seat_rows(match: Match) -> dict[int, Row]:
    """By seat. A rival has none, so whoever it took over from keeps theirs."""
    rows = {seat: _seat_row(match, seat, who.id) for seat, who in match.players}
    for each in match.leavers:
        rows[each.seat] = _seat_row(as_left(match, each), each.seat, each.player.id)
    return rows


def _seat_row(match: Match, seat: int, player: str) -> Row:
    ending = match.ending
    values = {
        "match_id": match.id,
        "seat": seat,
        "player": player,
        "opponent": _opponent(match, 1 - seat) if len(match.seats) == 2 else None,
        "started_us": int(match.started_at * 1e6),
        "live": not match.over,
        "outcome": outcome_for(match.game, seat),
        "season_points": match.season_points(seat),
        "cause": ending and ending.cause,
        "winning_side": ending and ending.winner,
        "result": ending and ending.result_of(seat),
    }
    return _SEATS.row(values)


def _opponent(match: Match, seat: int) -> str | None:
    """The person in `seat`, or the one that it waits for, or who has declined it."""
    who = match.seats[seat]
    if match.status == "waiting" or (who is None and match.is_declined):
        return match.awaited_in(seat)
    return who.id if who and who.kind != "rival" else None
