"""The event log: load a match by replaying it, and append to it where nobody else has."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Executable, bindparam, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_rules import Refusal, outcome_for
from cuarenta_runtime.database import Database, chunks
from cuarenta_runtime.logs import describe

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


class EventStore:
    def __init__(self, database: Database, settings: MatchSettings) -> None:
        self._database, self._settings = database, settings
        waits = tables.waits
        # In the order in which a write runs them.
        self._statements: dict[str, Executable] = {
            "new": insert(tables.matches),
            "commits": insert(tables.commits),
            "refusals": insert(tables.refusals),
            "changed": database.overwrite(tables.matches),
            "seats": database.overwrite(tables.seats),
            "new_waits": insert(waits),
            "waits": update(waits).where(waits.c.match_id == bindparam("id")),
        }

    async def load(self, match_ids: Sequence[str]) -> dict[str, Log]:
        logs = {match_id: Log() for match_id in match_ids}
        commits, refusals = tables.commits, tables.refusals
        for some in chunks(match_ids, 100):
            async with self._database.read() as connection:
                commit_rows = await connection.execute(
                    select(commits)
                    .where(commits.c.match_id.in_(some))
                    .order_by(commits.c.match_id, commits.c.seq)
                )
                refusal_rows = await connection.execute(
                    select(refusals).where(refusals.c.match_id.in_(some))
                )
            for row in commit_rows:
                _replay(logs[row[0]], row)
            for match_id, command_id, code, message in refusal_rows:
                logs[match_id].refusals[command_id] = Refusal(code, message)
        return logs

    async def append(self, changes: Sequence[Change]) -> None:
        """Store all of `changes` in one transaction, or raise `ConflictError` and store none."""
        changes = [change for change in changes if change.commits or change.refusals]
        if not changes:
            return
        try:
            async with self._database.write() as connection:
                await self._write(connection, changes)
        except IntegrityError as error:
            raise ConflictError from error

    async def heads(self, match_ids: Sequence[str]) -> dict[str, int]:
        """The last `seq` of each match that isn't settled, as every live one is not."""
        waits = tables.waits
        heads: dict[str, int] = {}
        for some in chunks(match_ids):
            async with self._database.read() as connection:
                rows = await connection.execute(
                    select(waits.c.match_id, waits.c.seq).where(waits.c.match_id.in_(some))
                )
            heads |= dict(rows.tuples().all())
        return heads

    async def live_counts(self, players: Sequence[str]) -> dict[str, int]:
        seats = tables.seats
        async with self._database.read() as connection:
            rows = await connection.execute(
                select(seats.c.player, func.count())
                .where(seats.c.player.in_(players), seats.c.live)
                .group_by(seats.c.player)
            )
        return dict(rows.tuples().all())

    async def confirm_results(self, match_ids: Sequence[str]) -> None:
        waits = tables.waits
        async with self._database.write() as connection:
            await connection.execute(
                delete(waits).where(waits.c.match_id.in_(match_ids), waits.c.awaiting == "season")
            )

    async def _write(self, connection: AsyncConnection, changes: Sequence[Change]) -> None:
        rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
        settled = []
        for change in changes:
            before, match = change.before, change.after
            assert match is not None
            rows["commits"] += [_commit_row(match.id, commit) for commit in change.commits]
            rows["refusals"] += [
                {"match_id": match.id, "command_id": id, "code": no.code, "message": no.message}
                for id, no in change.refusals.items()
            ]
            if not change.commits:
                continue
            if before is None or before.status != match.status:
                rows["new" if before is None else "changed"].append(_match_row(match))
                rows["seats"] += _seat_rows(match)
            if (wait := wait_of(match, self._settings)) is None:
                settled.append(match.id)
            else:
                row = {"seq": match.seq, "awaiting": wait.awaiting, "due_at": wait.due_at}
                if before is None:
                    rows["new_waits"].append({"match_id": match.id, **row})
                else:
                    rows["waits"].append({"id": match.id, **row})

        for name, statement in self._statements.items():
            if rows[name]:
                await connection.execute(statement, rows[name])
        if settled:
            await connection.execute(
                delete(tables.waits).where(tables.waits.c.match_id.in_(settled))
            )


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


def _commit_row(match_id: str, commit: Commit) -> dict[str, Any]:
    return {
        "match_id": match_id,
        "seq": commit.seq,
        "format": codec.FORMAT,
        "command_id": commit.command_id,
        "at": commit.at,
        "events": codec.encode(commit.events),
    }


def _match_row(match: Match) -> dict[str, Any]:
    return {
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


def _seat_rows(match: Match) -> list[dict[str, Any]]:
    ids = {seat: player.id for seat, player in match.players}
    return [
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
        for seat, player in ids.items()
    ]
