"""The promise, checked: what players were told against the log, and the projections too."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from sqlalchemy import select

import cuarenta_rules as rules
from cuarenta_eventsourcing import tables
from cuarenta_match.domain.events import ClockPaused, ClockResumed, Event, PlayerLeft, event_for
from cuarenta_match.domain.match import Commit, Match, Seats, apply
from cuarenta_match.domain.records import find_fault
from cuarenta_match.log import codec
from cuarenta_match.log.stream_ids import OF_A_MATCH
from cuarenta_runtime.database import Database

from .ledger import Glance, Ledger, Promise, Seat, Violation

Table: TypeAlias = Mapping[str, rules.Standing]
Statistics: TypeAlias = Mapping[str, Counter[str]]
"""Both go by player, as the ledger names them."""


class History:
    """One match's rows, folded here so that a fault in the service's own loading can't hide."""

    def __init__(self, match_id: str, commits: list[Commit]) -> None:
        self.id, self.commits = match_id, commits
        self.events: dict[int, Event] = {}
        self.positions: dict[int, rules.State] = {}
        self.seats: dict[int, Seats] = {}
        self.match: Match | None = None
        self.fault: str | None = None
        for commit in commits:
            self.events.update(enumerate(commit.events, commit.seq))
            try:
                self.match = apply(match_id, self.match, commit)
            except (ValueError, LookupError) as error:
                self.fault = str(error)
                return
            self.positions[self.match.seq] = self.match.game
            self.seats |= dict.fromkeys(range(commit.seq, self.match.seq + 1), self.match.seats)

    def skip_pauses(self, seq: int) -> int:
        """The last `seq` with the same position. A play on an earlier one is still taken."""
        while isinstance(self.events.get(seq + 1), ClockPaused | ClockResumed):
            seq += 1
        return seq

    def left_at(self, seat: int) -> int | None:
        """The `seq` at which a rival took the seat over."""
        leaving = (
            seq for seq, e in self.events.items() if type(e) is PlayerLeft and e.seat == seat
        )
        return next(leaving, None)


async def read_log(database: Database, since: float = 0) -> dict[str, History]:
    """The matches that began at `since` or later."""
    commits, by_match = tables.commits.c, defaultdict(list)
    async with database.snapshot(patience=None) as connection:
        rows = await connection.execute(
            select(*commits).where(OF_A_MATCH).order_by(commits.stream_id, commits.seq)
        )
    for row in rows:
        events = codec.decode(row.format, row.events)
        by_match[row.stream_id].append(Commit(row.seq, row.command_id, row.at, events))
    return {id: History(id, each) for id, each in by_match.items() if each[0].at >= since}


def check_log(ledger: Ledger, log: Mapping[str, History]) -> Iterator[Violation]:
    for history in log.values():
        yield from _check_history(history)
        if (history.id, 0) not in ledger.seats:
            yield Violation("once", f"match {history.id} was started, and nobody was told")
    for seat in ledger.seats.values():
        if seat.match_id in log:
            yield from _check_told(seat, log[seat.match_id])
            yield from _check_asked(seat, log[seat.match_id])
        else:
            yield Violation("survives", f"match {seat.match_id} is not in the log")


def table_of(ledger: Ledger, log: Mapping[str, History]) -> Table:
    """The standings that the log gives."""
    table: dict[str, rules.Standing] = defaultdict(rules.Standing)
    for history in log.values():
        match, host = history.match, ledger.seats.get((history.id, 0))
        if not (match and host and match.start.rival and match.start.host.kind == "account"):
            continue
        if match.start.ruleset == "temporada" and (outcome := rules.outcome_for(match.game, 0)):
            points = rules.season_points(outcome, match.game.ruleset)
            table[host.player] = table[host.player].after(outcome, points)
    return dict(table)


def statistics_of(ledger: Ledger, log: Mapping[str, History]) -> Statistics:
    """Counted from the stored events, where season replays the records."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for (match_id, seat), told in ledger.seats.items():
        if match_id not in log or not (match := log[match_id].match):
            continue
        history = log[match_id]
        left_at = history.left_at(seat)
        until = left_at - 1 if left_at else match.seq
        if not (who := history.seats[until][seat]) or who.kind != "account":
            continue
        counts = totals[told.player]
        winner = match.ending.winner if match.ending else None
        if left_at:
            is_counted = match.over and history.positions[until].dealer is not None
        else:
            is_counted = winner is not None
        if is_counted:
            won = winner == seat % 2 and not left_at
            counts.update(matches=1, wins=int(won), zapateros=int(won and match.game.zapatero))
            counts.update(
                event.kind
                for seq, event in history.events.items()
                if isinstance(event, rules.Award) and event.granted
                if event.seat == seat and seq <= until
            )
    return dict(totals)


def counts_in(served: Mapping[str, Any]) -> Counter[str]:
    """An account's statistics as they are served, in the shape that `statistics_of` gives."""
    return Counter(
        {name: served[name] for name in ("matches", "wins", "zapateros")} | served["awards"]
    )


def check_projection(
    promise: Promise, shown: Mapping[str, object], right: Mapping[str, object], source: str
) -> Iterator[Violation]:
    for player in sorted(shown.keys() | right.keys()):
        if (row := shown.get(player)) != right.get(player):
            yield Violation(promise, f"{player} has {row}; {source} gives {right.get(player)}")


def _check_history(history: History) -> Iterator[Violation]:
    if fault := history.fault or (history.match and find_fault(history.match, history.commits)):
        yield Violation("history", f"match {history.id}: {fault}")
    for id, times in Counter(commit.command_id for commit in history.commits).items():
        if times > 1:
            yield Violation("once", f"match {history.id}: command {id} is stored {times} times")


def _check_told(seat: Seat, history: History) -> Iterator[Violation]:
    where = f"match {seat.match_id}, seat {seat.number}"
    for due, shown in enumerate(seat.events, 1):
        if shown["seq"] != due:
            yield Violation("history", f"{where}: seq {shown['seq']} was shown in place of {due}")
            break
    for shown in seat.events:
        stored = history.events.get(seq := shown["seq"])
        if stored is None or _as_json(event_for(stored, seat.number, seq)) != _as_json(shown):
            yield Violation("survives", f"{where}: {shown} was shown, and the log differs")
    for seq, glance in sorted(seat.views):
        position = history.positions.get(seq)
        if position is None or Glance.at(rules.view(position, seat.number)) != glance:
            yield Violation("survives", f"{where}: the view at seq {seq} is not the log's")
    for seq in sorted(seat.acknowledged):
        if not _is_own_play(seat, history, history.skip_pauses(seq) + 1):
            yield Violation("survives", f"{where}: the play acknowledged at seq {seq} is lost")


def _check_asked(seat: Seat, history: History) -> Iterator[Violation]:
    where = f"match {seat.match_id}, seat {seat.number}"
    left_at = history.left_at(seat.number)
    if left_at and any(shown["seq"] > left_at for shown in seat.events):
        yield Violation("history", f"{where}: more was shown after the player had left")
    for seq, event in history.events.items():
        if left_at and seq > left_at:
            return
        if isinstance(event, rules.CardPlayed) and event.seat == seat.number:
            if not _is_own_play(seat, history, seq):
                yield Violation("once", f"{where}: nobody sent the play at seq {seq}")
        elif isinstance(event, rules.MatchAbandoned | PlayerLeft) and event.seat == seat.number:
            if event.reason != "left":
                yield Violation("goes on", f"{where}: timed out at seq {seq}")
            elif not seat.left:
                yield Violation("once", f"{where}: nobody asked to leave at seq {seq}")


def _is_own_play(seat: Seat, history: History, seq: int) -> bool:
    """Whether the event at `seq` is a play that this seat sent for the position before it."""
    event = history.events.get(seq)
    return isinstance(event, rules.CardPlayed) and any(
        (event.seat, event.card, {*event.take}) == (seat.number, play["card"], {*play["take"]})
        for acted_on, play in seat.plays.items()
        if history.skip_pauses(acted_on) == seq - 1
    )


def _as_json(event: Mapping[str, object]) -> dict[str, object]:
    return {name: list(v) if isinstance(v, tuple) else v for name, v in event.items()}
