"""The projector and its rebuild, on both databases, over a history that the test writes."""

import asyncio
import gc
import random
from collections import Counter

import pytest
from msgspec import Raw
from sqlalchemy import Column, Integer, MetaData, Table, Text, inspect, select, update

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.events import DealerDrawn, Event
from cuarenta_contracts.wire import MalformedError
from cuarenta_eventsourcing.feed import lag
from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_eventsourcing.feed.messages import FeedMessage, in_order, incoming
from cuarenta_eventsourcing.projections import Follower, Projection, Projector
from cuarenta_eventsourcing.projections.rebuild import Difference, rebuild
from cuarenta_runtime.memory_bus import MemoryRecord
from cuarenta_runtime.parsing import parse
from cuarenta_runtime.queries import LocalPeers, QueryHandler

draws = Table(
    "draws", MetaData(), Column("match", Text, primary_key=True), Column("times", Integer)
)


class Draws(Projection):
    name, handles, tables = "draws", (DealerDrawn,), (draws,)

    def __init__(self):
        self.order, self.fails = [], False

    async def prepare(self, events):
        return [event.subject for event in events]

    async def store(self, transaction, matches):
        await transaction.add(
            draws, [{"match": m, "times": n} for m, n in Counter(matches).items()]
        )
        if self.fails:
            raise UnavailableError("after the effect, before the checkpoint")
        transaction.after_commit.append(lambda: self.order.extend(matches))


class Log:
    """One event a commit, served two to a page."""

    def __init__(self, matches):
        self.matches, self.unreadable = list(matches), []
        self.pages_read = 0
        self.peers = LocalPeers(
            [QueryHandler(q.FEED, self.page), QueryHandler(q.FEED_HEAD, self.head)]
        )

    async def head(self, question):
        head = Cursor(len(self.matches))
        return q.FeedHead(
            str(head), [each for each in question.cursors if Cursor.parse(each) > head]
        )

    def event(self, position):
        data = {"seq": 1, "type": "dealer_drawn", "dealer": 0}
        subject = self.matches[position - 1]
        return Event(id="", type="cuarenta.dealer_drawn", subject=subject, time=0, data=data)

    def messages(self, *positions):
        return [FeedMessage(Cursor(n - 1), Cursor(n), self.event(n)) for n in positions]

    async def page(self, question):
        after, head = Cursor.parse(question.after).position, len(self.matches)
        end = min(after + 2, head)
        self.pages_read += 1
        events = [Raw(self.event(n + 1).model_dump_json()) for n in range(after, end)]
        return q.FeedPage(events, str(end), str(head), self.unreadable)


@pytest.fixture
def log():
    return Log("abcabd")


@pytest.fixture
async def projector(database, log):
    projector = Projector("test", Draws(), database, log.peers)
    await projector.create_tables()
    return projector


async def served(projector):
    async with projector.database.read() as connection:
        return dict((await connection.execute(select(draws))).all())


async def table_names(projector):
    async with projector.database.read() as connection:
        return set(await connection.run_sync(lambda each: inspect(each).get_table_names()))


async def test_messages_in_any_order_and_repeated_are_applied_once_in_the_logs_order(
    projector, log
):
    positions = [*range(1, 7)] * 2
    random.Random(40).shuffle(positions)
    for start in range(0, 12, 3):
        await projector.receive(log.messages(*positions[start : start + 3]))
    assert projector.projection.order == log.matches
    assert await served(projector) == Counter(log.matches)


@pytest.mark.parametrize(
    ("text", "cursor"),
    [
        ("", Cursor()),
        (" 40\r\n", Cursor(40)),
        ("040.2", Cursor(40, 2)),
        ("4.0.77", Cursor(4, 0, 77)),
    ],
)
def test_a_cursor_is_read_whatever_the_space_around_it(text, cursor):
    assert Cursor.parse(text) == Cursor.parse(str(cursor)) == cursor
    assert Cursor.parse(text).era == Cursor.parse(str(cursor)).era == cursor.era


@pytest.mark.parametrize("text", ["-1", "4.", ".4", "1.2.3.4", "1_0", "4 .2", "²", "9" * 19])
def test_anything_else_is_no_cursor(text):
    with pytest.raises(RefusedError):
        Cursor.parse(text)


def test_unwanted_messages_are_merged_forward_but_never_over_a_gap(log):
    unwanted = [FeedMessage(Cursor(n - 1), Cursor(n), None) for n in (6, 4, 2, 1)]
    assert in_order([*unwanted, *log.messages(3)]) == [
        FeedMessage(Cursor(0), Cursor(3), log.event(3)),
        FeedMessage(Cursor(3), Cursor(4), None),
        FeedMessage(Cursor(5), Cursor(6), None),
    ]


async def test_nothing_past_a_gap_is_applied_until_the_history_has_filled_it(projector, log):
    await projector.receive(log.messages(1, 3, 4))
    assert (await served(projector), await projector.checkpoint()) == ({"a": 1}, Cursor(1))
    await projector.catch_up()
    log.matches.append("e")
    await projector.receive(log.messages(2, 7))
    assert projector.projection.order == log.matches


async def test_effects_and_checkpoint_are_stored_together_or_not_at_all(projector, log):
    projector.projection.fails = True
    await projector.receive(log.messages(1, 2))
    assert (await served(projector), await projector.checkpoint()) == ({}, Cursor())
    assert projector.pending == 2
    projector.projection.fails = False
    await projector.receive(log.messages(3))
    assert (await served(projector), projector.pending) == (Counter("abc"), 0)


async def test_a_batch_leaves_no_reference_cycles(projector, log):
    """A service sets aside what outlives a second, and would keep them for an hour."""
    log.matches *= 10
    await projector.receive(log.messages(1))
    gc.collect()
    gc.disable()
    try:
        for position in range(2, 52):
            await projector.receive(log.messages(position))
        assert gc.collect() < 50
    finally:
        gc.enable()
    assert await served(projector) == Counter(log.matches[:51])


async def test_a_batch_that_changes_nothing_moves_only_the_checkpoint(projector):
    projector.projection.fails = True  # So `store` must not be reached.
    for position in (1, 2):  # The first has no stored checkpoint to move.
        await projector.receive([FeedMessage(Cursor(position - 1), Cursor(position), None)])
        assert await projector.checkpoint() == Cursor(position)


async def test_a_batch_that_changes_nothing_leaves_a_checkpoint_that_has_moved_on(projector, log):
    await projector.receive(log.messages(1))
    other = Projector("test", Draws(), projector.database, log.peers)

    async def overtaken(_):
        await other.catch_up()
        return []

    projector.projection.prepare = overtaken
    await projector.receive(log.messages(2))
    assert await projector.checkpoint() == Cursor(6)


async def test_replicas_that_work_at_once_count_each_event_once(projector, log):
    replicas = [Projector("test", Draws(), projector.database, log.peers) for _ in range(3)]
    everything = log.messages(*range(1, 7))
    await asyncio.gather(projector.receive(everything), *(each.catch_up() for each in replicas))
    await projector.catch_up()
    assert await served(projector) == Counter(log.matches)


@pytest.fixture
async def second(database, log):
    """A projection of the same events, which keeps only their order."""
    projection = Draws()
    projection.name, projection.tables = "second", (draws.to_metadata(MetaData(), name="second"),)

    async def store(transaction, matches):
        if projection.fails:
            raise UnavailableError("its own trouble")
        transaction.after_commit.append(lambda: projection.order.extend(matches))

    projection.store = store
    await (projector := Projector("test", projection, database, log.peers)).create_tables()
    return projector


async def test_projections_that_stand_together_read_the_history_once(projector, second, log):
    await Follower([projector, second], log.peers).catch_up()
    assert projector.projection.order == second.projection.order == log.matches
    assert log.pages_read == 3
    assert len((await rebuild([projector, second])).tables) == 2
    assert log.pages_read == 6


async def test_a_projection_that_fails_to_catch_up_holds_up_no_other(projector, second, log):
    follower, second.projection.fails = Follower([second, projector], log.peers), True
    with pytest.raises(UnavailableError):
        await follower.catch_up()
    assert (projector.projection.order, second.projection.order) == (log.matches, [])
    second.projection.fails = False
    await follower.catch_up()
    assert projector.projection.order == second.projection.order == log.matches


async def test_a_message_at_a_cursor_that_the_log_never_gave_out_moves_nothing(projector, log):
    follower = Follower([projector], log.peers)
    with pytest.raises(MalformedError, match="not given out the cursor 900000"):
        await follower.receive([FeedMessage(Cursor(0), Cursor.parse("900000.0"), None)])
    await follower.receive(log.messages(1, 2))
    assert await projector.checkpoint() == Cursor(2)


async def test_a_projection_with_events_that_the_log_has_lost_is_left_as_it_is(projector, log):
    await projector.catch_up()
    log.matches.append("e")

    async def restored(question):
        return q.FeedHead("7", [each for each in question.cursors if each == "6"])

    log.peers.add([QueryHandler(q.FEED_HEAD, restored)])
    follower = Follower([projector], log.peers)
    await follower.receive(log.messages(7))
    await follower.catch_up()
    assert await served(projector) == Counter("abcabd")


async def test_a_rebuild_serves_the_old_rows_until_it_swaps_the_new_ones_in(projector, log):
    await projector.receive(log.messages(1, 2, 3))
    async with projector.database.write() as connection:
        await connection.execute(update(draws).where(draws.c.match == "c").values(match="x"))
    before, tables, page, seen = await served(projector), await table_names(projector), log.page, []

    async def watched(question):
        seen.append(await served(projector))
        return await page(question)

    log.peers.add([QueryHandler(q.FEED, watched)])
    rebuilt = await rebuild([projector])
    assert seen == [before] * 3
    assert rebuilt.tables == {draws: Difference(rows=4, added=2, removed=1, changed=2)}
    assert (await served(projector), await projector.checkpoint()) == (Counter("abcabd"), Cursor(6))
    assert await table_names(projector) == tables
    assert (await rebuild([projector])).tables[draws].mended == 0


async def test_a_rebuild_reads_on_if_the_served_tables_have_overtaken_it(projector, log):
    await projector.catch_up()
    page = log.page

    async def overtaken(question):
        answer = await page(question)
        if answer.next == answer.head and len(log.matches) == 6:
            log.matches.append("e")
            await projector.receive(log.messages(7))
        return answer

    log.peers.add([QueryHandler(q.FEED, overtaken)])
    assert (await rebuild([projector])).tables[draws].mended == 0
    assert await served(projector) == Counter("abcabde")


async def test_a_rebuild_takes_a_checkpoint_back_to_a_log_that_was_restored(projector, log):
    await projector.catch_up()
    del log.matches[3:]
    await rebuild([projector])
    assert (await served(projector), await projector.checkpoint()) == (Counter("abc"), Cursor(3))


async def test_a_rebuild_drops_a_damaged_match_only_when_told_to(projector, log):
    await projector.catch_up()
    log.matches[-1], log.unreadable = "a", ["d"]
    refused = await rebuild([projector])
    assert (refused.unreadable, refused.tables) == ({"d"}, {})
    assert "d" in await served(projector)
    await rebuild([projector], skip_unreadable=True)
    assert "d" not in await served(projector)


async def test_a_rebuild_clears_away_the_copies_of_one_that_was_killed_long_ago(projector):
    tables = await table_names(projector)
    async with projector.database.write() as connection:
        await connection.run_sync(draws.to_metadata(MetaData(), name="rebuild_1_00ff_draws").create)
    await rebuild([projector])
    assert await table_names(projector) == tables


@pytest.mark.parametrize(
    "headers",
    [[], [("previous", b"1"), ("cursor", b"\xff")], [("previous", None), ("cursor", b"2")]],
)
async def test_a_message_with_no_place_in_the_feed_is_malformed(headers):
    batch = await parse([MemoryRecord(0, 0, b'{"type": "cuarenta.award"}', headers)])
    with pytest.raises(MalformedError, match="headers"):
        incoming(set(), batch.body[0], batch.batch_headers[0])


def test_lag_grows_until_the_reader_has_reached_a_head_that_was_seen(monkeypatch):
    now, seen = [0], []
    monkeypatch.setattr(lag.time, "monotonic", lambda: now[0])
    meter = lag.Lag()
    for now[0], place, head in [
        (0, 5, 5),
        (2, 5, 9),
        (4, 5, 12),
        (6, 8, 15),
        (8, 9, 20),
        (10, 20, 20),
    ]:
        meter.note(Cursor(place), Cursor(head))
        seen.append((meter.seconds(), meter.stalled_seconds()))
    assert seen == [(0, 0), (2, 0), (4, 2), (6, 0), (6, 0), (0, 0)]
    now[0] = 70
    assert meter.seconds() == 60
