"""The event log: load a match by replaying it, and append to it where nobody else has."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Final, TypeAlias

from sqlalchemy import Column, Select, delete, func, select
from sqlalchemy.exc import IntegrityError

from cuarenta_rules import Refusal, outcome_for
from cuarenta_runtime.bulk import Row, Step, write_rows
from cuarenta_runtime.database import Database, chunks
from cuarenta_runtime.logs import describe
from cuarenta_runtime.prepared import Prepared

from . import codec, tables
from .match import Commit, Match, apply
from .settings import MatchSettings
from .timing import wait_of


class ConflictError(Exception):
    """The log isn't where the change thought it was: it has grown, or is gone."""


@dataclass(slots=True)
class Log:
    """A match as stored. `match` is `None` if there is none, or if `fault` keeps it shut."""

    match: Match | None = None
    commits: list[Commit] = field(default_factory=list)
    refusals: dict[str, Refusal] = field(default_factory=dict)
    fault: str | None = None


@dataclass(slots=True)
class Change:
    """What a batch adds to one match, which it takes from `before` to `after`."""

    before: Match | None
    after: Match | None
    commits: list[Commit] = field(default_factory=list)
    refusals: dict[str, Refusal] = field(default_factory=dict)


_Rows: TypeAlias = dict[Step, list[Row]]

_NEW_MATCHES: Final = Step("insert", tables.matches)
_COMMITS: Final = Step("insert", tables.commits)
_REFUSALS: Final = Step("insert", tables.refusals)
_MATCHES: Final = Step("overwrite", tables.matches)
_SEATS: Final = Step("overwrite", tables.seats)
_WAITS: Final = Step("overwrite", tables.waits)
_SETTLED: Final = Step("delete", tables.waits)
_STEPS: Final = (_NEW_MATCHES, _COMMITS, _REFUSALS, _MATCHES, _SEATS, _WAITS, _SETTLED)


class EventStore:
    def __init__(self, database: Database, settings: MatchSettings) -> None:
        self._database, self._settings = database, settings
        commits, seats, waits = tables.commits, tables.seats, tables.waits

        def for_each(key: Column[str], query: Select[*tuple[Any, ...]]) -> Prepared:
            return Prepared(database, query.where(database.among(key, "ids")))

        self._commits = for_each(commits.c.match_id, select(commits).order_by(*commits.primary_key))
        self._refusals = for_each(tables.refusals.c.match_id, select(tables.refusals))
        self._heads = for_each(waits.c.match_id, select(waits.c.match_id, waits.c.seq))
        self._confirm = delete(waits).where(
            database.among(waits.c.match_id, "ids"), waits.c.awaiting == "season"
        )
        self._live_counts = for_each(
            seats.c.player,
            select(seats.c.player, func.count()).where(seats.c.live).group_by(seats.c.player),
        )

    async def load(self, match_ids: Sequence[str], *, to_decide: bool = False) -> dict[str, Log]:
        """Refusals are no part of a match's state, and come only `to_decide`."""
        logs = {match_id: Log() for match_id in match_ids}
        for some in chunks(match_ids, 100):
            for row in await self._commits.rows(ids=some):
                _replay(logs[row[0]], row)
            if to_decide and (found := [id for id in some if logs[id].match]):
                for match_id, command_id, code, message in await self._refusals.rows(ids=found):
                    logs[match_id].refusals[command_id] = Refusal(code, message)
        return logs

    async def append(self, changes: Sequence[Change]) -> None:
        """Store all of `changes` in one transaction, or raise `ConflictError` and store none."""
        rows: _Rows = {step: [] for step in _STEPS}
        for change in changes:
            self._add_rows(rows, change)
        try:
            await write_rows(self._database, rows)
        except IntegrityError as error:
            raise ConflictError from error

    async def heads(self, match_ids: Sequence[str]) -> dict[str, int]:
        """The last `seq` of each match that isn't settled, as every live one is not."""
        return {
            row[0]: row[1] for some in chunks(match_ids) for row in await self._heads.rows(ids=some)
        }

    async def live_counts(self, players: Sequence[str]) -> dict[str, int]:
        return {row[0]: row[1] for row in await self._live_counts.rows(ids=players)}

    async def confirm_results(self, match_ids: Sequence[str]) -> None:
        async with self._database.write() as connection:
            await connection.execute(self._confirm, {"ids": match_ids})

    def _add_rows(self, rows: _Rows, change: Change) -> None:
        before, match = change.before, change.after
        if match is None:
            return
        for id, refusal in change.refusals.items():
            rows[_REFUSALS].append((match.id, id, refusal.code, refusal.message))
        if not change.commits:
            return
        for commit in change.commits:
            events = codec.encode(commit.events)
            rows[_COMMITS].append(
                (match.id, commit.seq, codec.FORMAT, commit.command_id, commit.at, events)
            )
        if before is None or before.status != match.status:
            rows[_MATCHES if before else _NEW_MATCHES].append(_match_row(match))
            rows[_SEATS] += _seat_rows(match)
        if wait := wait_of(match, self._settings):
            rows[_WAITS].append((match.id, match.seq, wait.awaiting, wait.due_at))
        else:
            rows[_SETTLED].append((match.id,))


def _replay(log: Log, row: Sequence[Any]) -> None:
    match_id, seq, format, command_id, at, events = row
    if log.fault:
        return
    try:
        commit = Commit(seq, command_id, at, codec.decode(format, events))
        log.match = apply(match_id, log.match, commit)
        log.commits.append(commit)
    except (codec.UnreadableError, LookupError, ValueError) as error:
        log.match, log.fault = None, f"seq {seq}: {describe(error)}"


def _match_row(match: Match) -> Row:
    values = {
        "id": match.id,
        "invite": match.start.invite,
        "rival": match.start.rival,
        "status": match.status,
        "kept": match.kept,
        "has_result": match.over and match.counts_for_season,
        "started_at": match.started_at,
        "ended_at": match.changed_at if match.over else None,
        "scores": json.dumps(match.game.scores) if match.over else None,
        "winner": match.game.winner,
        "abandoned": match.game.abandoned,
    }
    return _NEW_MATCHES.row(values)


def _seat_rows(match: Match) -> list[Row]:
    ids = {seat: player.id for seat, player in match.players}
    return [
        _SEATS.row(
            {
                "match_id": match.id,
                "seat": seat,
                "player": player,
                "opponent": ids.get(1 - seat),
                "started_us": int(match.started_at * 1e6),
                "live": not match.over,
                "outcome": outcome_for(match.game, seat),
                "season_points": match.season_points(seat),
            }
        )
        for seat, player in ids.items()
    ]
