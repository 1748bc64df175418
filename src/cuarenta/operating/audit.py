"""`cuarenta audit`: the log against the rules, and the season's table against the log.

It changes nothing, and may run while matches are played. Each check reads an effect before its
cause, or both at one instant, so that a match which moves meanwhile is never taken for a fault.
"""

from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from dataclasses import replace
from itertools import zip_longest

from sqlalchemy import func, select

import cuarenta_rules as rules
from cuarenta_match import tables as match_tables
from cuarenta_match.events import DeckCut, MatchStarted, PlayerJoined
from cuarenta_match.match import Match
from cuarenta_match.store import Log
from cuarenta_runtime.database import Database
from cuarenta_season import tables as season_tables
from cuarenta_season.places import GRAINS, coarse, place_of
from cuarenta_season.projection import Key, standing_in

from .log import pages, walk
from .target import Target, operate

_REBUILD = "`cuarenta season rebuild` mends the table from the log."


def run(args: Namespace) -> int:
    return operate(_audit, args)


async def _audit(target: Target) -> int:
    matches, faults = 0, Counter[str]()

    def report(where: str, fault: str) -> None:
        faults[where] += 1
        print(f"{where}: {fault}", flush=True)

    async with target.database("match") as match, target.database("season") as season:
        async for logs in walk(target, match, "Auditing"):
            matches += len(logs)
            for match_id, log in logs.items():
                if fault := log_fault(log):
                    report("log", f"match {match_id}: {fault}")
            async for fault in _miscounted(logs, match, season):
                report("table", fault)
        for check in (_unlogged(match, season), _wrong_rows(season), _wrong_ranks(season)):
            async for fault in check:
                report("table", fault)
    print(f"{matches} matches audited: {faults['log']} faults in the log,", end=" ")
    print(f"{faults['table']} in the table. {_REBUILD if faults['table'] else ''}".strip())
    return int(faults.total() > 0)


def log_fault(log: Log) -> str | None:
    """Where the stored events part from those that the rules give for the same seed and plays."""
    if log.match is None:
        return log.fault  # With no fault, it is a guest's that was deleted a moment ago.
    stored = {
        seq: event
        for commit in log.commits
        for seq, event in enumerate(commit.events, commit.seq)
        if not isinstance(event, MatchStarted | PlayerJoined | DeckCut)
    }
    if log.match.game.dealer is None:
        early = [seq for seq, event in stored.items() if type(event) is not rules.MatchAbandoned]
        return f"seq {early[0]}: it comes before the dealer is drawn" if early else None
    try:
        record = rules.Record.of(stored.values(), log.match.shuffle, log.match.game.ruleset)
        decided = rules.replay(record).events
    except rules.RecordError as error:
        return f"{error.code}: {error.message}"
    for seq, right in zip_longest(stored, decided):
        found = stored.get(seq)
        if isinstance(found, rules.MatchAbandoned):
            found = replace(found, reason="left")  # A record doesn't say why.
        if found != right:
            place = "after the last event" if seq is None else f"seq {seq}"
            return f"{place}: the rules give {_brief(right)}, and the log has {_brief(found)}"
    return None


def _brief(event: rules.Event | None) -> object:
    """Without the hands: the match may be live."""
    return "nothing" if event is None else rules.event_for(event, None)


async def _miscounted(
    logs: dict[str, Log], match: Database, season: Database
) -> AsyncIterator[str]:
    ended: dict[str, Match] = {
        id: log.match
        for id, log in logs.items()
        if log.match and log.match.over and log.match.counts_for_season
    }
    waits, results = match_tables.waits.c, season_tables.results
    forgotten = season_tables.forgotten.c.player
    async with match.read() as connection:
        unconfirmed = select(waits.match_id).where(waits.awaiting == "season")
        pending = set(await connection.scalars(unconfirmed.where(waits.match_id.in_(ended))))
    async with season.snapshot() as connection:
        rows = await connection.execute(select(results).where(results.c.match_id.in_(ended)))
        players = [each.start.host.id for each in ended.values()]
        gone = set(await connection.scalars(select(forgotten).where(forgotten.in_(players))))
    counted = {row.match_id: row for row in rows}
    for id, each in ended.items():
        right = (each.start.host.id, rules.outcome_for(each.game, 0), each.season_points(0))
        if (row := counted.get(id)) is None:
            if id not in pending and each.start.host.id not in gone:
                yield f"match {id}: its result is not counted"
        elif row.set_aside is not None:
            yield f"match {id}: its result was set aside ({row.set_aside})"
        elif (found := (row.player, row.outcome, row.points)) != right:
            yield f"match {id}: it is counted as {found}, and the log gives {right}"


async def _unlogged(match: Database, season: Database) -> AsyncIterator[str]:
    matches = match_tables.matches.c
    async for page in pages(season, season_tables.results.c.match_id):
        async with match.read() as connection:
            logged = select(matches.id).where(matches.id.in_(page), matches.has_result)
            missing = set(page) - set(await connection.scalars(logged))
        for id in sorted(missing):
            yield f"match {id}: it is counted, and the log has no such result"


async def _wrong_rows(season: Database) -> AsyncIterator[str]:
    results, standings = season_tables.results, season_tables.standings
    unranked = ~select(standings).where(standings.c.player == results.c.player).exists()
    for players in (pages(season, standings.c.player), pages(season, results.c.player, unranked)):
        async for page in players:
            async with season.snapshot() as connection:
                counted = await connection.execute(
                    select(results).where(results.c.player.in_(page), results.c.set_aside.is_(None))
                )
                rows = await connection.execute(
                    select(standings).where(standings.c.player.in_(page))
                )
            right: dict[Key, rules.Standing] = defaultdict(rules.Standing)
            for result in counted:
                key = (result.season, result.player)
                right[key] = right[key].after(result.outcome, result.points)
            shown = {(row["season"], row["player"]): row for row in rows.mappings()}
            for key in sorted(right.keys() | shown.keys()):
                found = standing_in(shown[key]) if key in shown else None
                if found != right[key] or shown[key]["place"] != place_of(right[key]):
                    yield (
                        f"season {key[0]}, player {key[1]}: the results give {right[key]},"
                        f" and the row is {found if found != right[key] else 'out of its place'}"
                    )


async def _wrong_ranks(season: Database) -> AsyncIterator[str]:
    row, headcounts = season_tables.standings.c, season_tables.headcounts
    async with season.snapshot(patience=None) as connection:
        places = await connection.execute(
            select(row.season, row.place, func.count()).group_by(row.season, row.place)
        )
        stored = await connection.execute(select(headcounts))
    excess = Counter({(each.season, each.grain, each.place): each.players for each in stored})
    for name, place, players in places:
        for grain in GRAINS:
            excess[name, grain, coarse(place, grain)] -= players
    for name in sorted({key[0] for key, players in excess.items() if players}):
        yield f"season {name}: the headcounts behind the ranks don't fit the rows"
