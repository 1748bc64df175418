"""The event store, its cache and the feed's order, on both databases."""

import asyncio
import json
from collections import Counter

import pytest
from sqlalchemy import delete, func, insert, select, text, update

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import Occupant, RefusedError, UnavailableError
from cuarenta_contracts.commands import AbandonMatch, CutDeck, JoinMatch, NoteSignUp, StartMatch
from cuarenta_contracts.wire import encode
from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_eventsourcing.feed.order import FeedOrder
from cuarenta_eventsourcing.store import ConflictError
from cuarenta_eventsourcing.tables import commits, eras, outbox, positions, progress
from cuarenta_match.domain.decisions import decide
from cuarenta_match.feed.history import History
from cuarenta_match.log import codec
from cuarenta_match.log.cache import CachedStore
from cuarenta_match.log.store import MatchStore
from cuarenta_match.log.streams import Change, Stream
from cuarenta_match.projections.rows import rows_after
from cuarenta_match.projections.tables import endings, matches
from cuarenta_match.service import BLUEPRINT
from cuarenta_match.settings import MatchSettings
from cuarenta_rules import Refusal
from cuarenta_runtime.migrations import migrate

ANA = Occupant(id="ana", kind="account")


@pytest.fixture
async def store(database):
    await migrate(database, "match", BLUEPRINT.migrations)
    return MatchStore(database)


def cached(store, now=0, **settings):
    return CachedStore(store, MatchSettings(secret="-" * 32, **settings), lambda: now)


async def next_change(store, id):
    return change_after((await store.load([id]))[id])


def change_after(stream):
    """A start against a rival, or else the end of that match."""
    change, id = Change(stream), stream.id
    start = StartMatch(id="start", match_id=id, player=ANA, rival="r")
    command = AbandonMatch(id="end", match_id=id, player=ANA) if change.stream.match else start
    change.accept(command.id, 0, decide(change.stream.match, command, lambda: "40"))
    return change


async def advance(store, *ids):
    for id in ids:
        await store.append([await next_change(store, id)], {})


def row_of(change, **more):
    [commit] = change.commits
    row = {"stream_id": change.stream.id, "seq": commit.seq, "format": 1, "at": 0}
    events = encode(codec.encode(commit.events)).decode()
    return row | {"command_id": commit.command_id, "events": events} | more


async def feed(database, after="", **asked):
    events, page = [], None
    while page is None or page.next != page.head:
        page = await History(database).page(q.FeedQuestion(page.next if page else after, **asked))
        events += [json.loads(bytes(event)) for event in page.events]
    return events


def commits_in(events):
    """Each commit here is told by its first event."""
    firsts = {"cuarenta.match_started": "start", "cuarenta.match_abandoned": "end"}
    return [f"{e['subject']} {firsts[e['type']]}" for e in events if e["type"] in firsts]


async def test_a_cached_match_is_brought_up_to_date_from_the_end_of_its_log(database, store):
    await advance(cache := cached(store), "a", "b")
    await advance(store, "a")
    log = (await store.read(["a"]))["a"]
    assert log.match.over
    assert await cache.recent("a", 0) == await cache.recent("a", None) == (log.match, log.commits)
    assert await cached(store).recent("a", 0) is None
    async with database.write() as connection:
        await connection.execute(update(commits).where(commits.c.seq > 1).values(events="{"))
        await connection.execute(delete(commits).where(commits.c.stream_id == "b"))
    assert await cache.recent("a", 0) is await cache.recent("b", 0) is None


async def test_a_log_is_read_from_the_commit_that_holds_an_event(store):
    await advance(store, "a", "a", "b")
    start, end = (await store.read(["a"]))["a"].commits
    assert await store.read_from("a", end.seq) == [end]
    assert await store.read_from("a", end.seq - 1) == [start, end]
    assert await store.read_from("c", 1) == []


async def test_of_two_appends_at_one_version_the_second_is_a_conflict(store):
    first, second = [await next_change(store, "a") for _ in range(2)]
    await store.append([first], {})
    with pytest.raises(ConflictError):
        await store.append([await next_change(store, "b"), second], {})
    assert await store.load(["a"]) == {"a": first.stream}
    assert (await store.load(["b"]))["b"].match is None


@pytest.mark.parametrize("elsewhere", ["a commit", "a refusal"])
async def test_an_answer_from_a_stale_cache_is_a_conflict_though_it_stores_nothing(
    store, elsewhere
):
    await advance(cache := cached(store), "a")
    if elsewhere == "a commit":
        await advance(store, "a")
    else:
        (change := Change((await store.load(["a"]))["a"])).refusals["c"] = Refusal("no", "No.")
        await store.append([change], {})
    with pytest.raises(ConflictError):
        await cache.append([Change((await cache.load(["a"]))["a"])], {})
    assert await cache.load(["a"]) == await store.load(["a"])


async def test_the_cache_is_bounded_and_lets_ended_matches_go(store):
    await advance(cache := cached(store, cached_matches=2), "a", "b", "c")
    assert [id for id in "abc" if await cache.recent(id, None)] == ["b", "c"]
    await advance(cache, "b")
    assert [id for id in "abc" if await cache.recent(id, None)] == ["c"]


async def test_an_ending_is_read_the_same_from_its_stored_row_as_from_a_replay(store, database):
    await advance(store, "a", "b", "a")
    change = await next_change(store, "b")
    await store.append([change], rows_after([change], MatchSettings(secret="-" * 32)))
    stored = await feed(database)
    assert [len(event["data"]["record"]["decks"]) for event in stored[-2:]] == [1, 1]
    async with database.write() as connection:
        assert list(await connection.scalars(select(endings.c.match_id))) == ["b"]
        await connection.execute(update(endings).values(revealed='{"record": "as stored"}'))
    assert (await feed(database))[-1]["data"]["record"] == "as stored"
    async with database.write() as connection:
        await connection.execute(update(endings).values(revealed="{"))
    assert await feed(database) == stored


async def test_the_feed_names_a_friend_who_sat_down_after_the_opening(store, database):
    guest, friend = Occupant("ana", "guest"), Occupant("beto", "guest")
    for command in (
        StartMatch(id="1", match_id="a", player=guest, invite="CODE", cut=True),
        NoteSignUp(id="2", match_id="a", player=ANA),
        CutDeck(id="3", match_id="a", player=ANA, text="x"),
        JoinMatch(id="4", match_id="a", player=friend),
    ):
        change = Change((await store.load(["a"]))["a"])
        change.accept(command.id, 0, decide(change.match, command, lambda: "40"))
        await store.append([change], {})
    joined = (await feed(database))[-1]["data"]
    assert (joined["seq"], joined["player"]) == (4, "beto")


async def test_the_cache_does_not_outlast_a_match_that_may_have_been_deleted(store, database):
    await advance(cache := cached(store, now=601), "a")
    async with database.write() as connection:
        await connection.execute(commits.delete())
    assert (await cache.load(["a"]))["a"].match is None


@pytest.mark.server
@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_a_commit_that_lands_late_comes_after_those_already_read(store, database):
    async with database.write(patience=None) as slow:
        await slow.execute(insert(commits), row_of(await next_change(store, "late")))
        await advance(store, "prompt")
        read = await feed(database)
    assert commits_in(read) == ["prompt start"]
    assert commits_in(await feed(database, read[-1]["cursor"])) == ["late start"]


async def test_a_commit_whose_row_is_restored_keeps_its_place(store, database):
    await store.append([first := await next_change(store, "a")], {})
    await advance(store, "b")
    before = await feed(database)
    async with database.write() as connection:
        await connection.execute(delete(commits).where(commits.c.stream_id == "a"))
        await connection.execute(insert(commits), row_of(first))
    await advance(store, "c")
    after = await feed(database)
    assert after[: len(before)] == before
    assert commits_in(after) == ["a start", "b start", "c start"]


async def test_readers_that_number_at_once_all_see_one_order(store, database):
    ids, reads = [f"m{n}" for n in range(8)], []

    async def keep_reading():
        for _ in range(5):
            reads.append(await feed(database))

    await asyncio.gather(*(advance(store, id, id) for id in ids), keep_reading(), keep_reading())
    whole = await feed(database)
    assert sorted(commits_in(whole)) == [f"{id} {what}" for id in ids for what in ("end", "start")]
    assert all(read == whole[: len(read)] for read in reads)


@pytest.mark.server
@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_one_huge_append_is_numbered_in_steps_and_in_order_within_a_match(store, database):
    copies = (
        "INSERT INTO match_commits (stream_id, seq, format, command_id, at, events)"
        " SELECT 'm' || n % 7, n, 1, n, 0, '[]' FROM generate_series(50000, 1, -1) AS n"
    )
    async with database.write() as connection:
        await connection.execute(text(copies))
    assert await FeedOrder(database).head() == 50_000
    async with database.read() as connection:
        numbered = text("SELECT stream_id, seq, xmin::text FROM match_feed ORDER BY position")
        rows = (await connection.execute(numbered)).all()
    assert rows == sorted(rows)
    assert max(Counter(transaction for *_, transaction in rows).values()) <= 20_000


async def test_the_feed_goes_on_from_every_cursor_in_pages_of_any_size(store, database):
    await advance(store, "a", "b", "a")
    whole = await feed(database)
    assert await feed(database, limit=1) == await feed(database, limit=2) == whole
    for count, event in enumerate(whole, 1):
        assert await feed(database, event["cursor"]) == whole[count:]
    assert await feed(database, types=("cuarenta.match_abandoned",)) == whole[-1:]
    assert await feed(database, types=("%", "\0", "award", *map(str, range(2000)))) == []
    for cursor, code in (
        ("4", "resync"),
        ("3.1", "resync"),
        ("2.0.7", "resync"),
        ("x", "invalid_request"),
    ):
        with pytest.raises(RefusedError) as refused:
            await feed(database, cursor)
        assert refused.value.code == code


@pytest.mark.parametrize("is_restarted", [True, False])
async def test_a_cursor_that_a_rollback_undid_is_refused_however_far_the_log_grows(
    store, database, is_restarted
):
    """The rows go back as the database's own restore would take them, with no word to our code."""
    history = History(database)

    async def cursors_after(cursor):
        page = await history.page(q.FeedQuestion(cursor))
        return [json.loads(bytes(event))["cursor"] for event in page.events]

    await advance(store, "a", "b")
    good = await cursors_after("")
    async with database.read() as connection:
        backup = {
            table: (await connection.execute(select(table))).mappings().all()
            for table in (commits, positions, progress, eras)
        }
    await advance(store, "c", "a")
    undone = await cursors_after(good[-1])
    async with database.write() as connection:
        for table, rows in backup.items():
            await connection.execute(delete(table))
            await connection.execute(insert(table), rows)
        await connection.execute(delete(outbox))
    history = History(database) if is_restarted else history
    await advance(store, "d", "e", "f", "b")
    now = await cursors_after("")
    assert now[: len(good)] == good and Cursor.parse(now[-1]) > Cursor.parse(undone[-1])
    for count, cursor in enumerate(good, 1):
        assert await cursors_after(cursor) == now[count:]
    for cursor in undone:
        with pytest.raises(RefusedError) as refused:
            await cursors_after(cursor)
        assert refused.value.code == "resync"


async def test_commits_from_before_the_feed_go_by_time_and_by_seq_within_a_match(database):
    await migrate(database, "match", BLUEPRINT.migrations, to="0001")
    listing = (
        "INSERT INTO matches (id, status, kept, has_result, started_at)"
        " VALUES (:id, '', true, false, 0) ON CONFLICT DO NOTHING"
    )
    appending = (
        "INSERT INTO match_commits VALUES (:stream_id, :seq, :format, :command_id, :at, :events)"
    )
    streams = {id: Stream(id) for id in "abc"}

    async def advance_as_released(id, at):
        change = change_after(streams[id])
        async with database.write() as connection:
            await connection.execute(text(listing), {"id": id})
            await connection.execute(text(appending), row_of(change, at=at))
        streams[id].extend(change)

    for id, at in (("a", 20), ("b", 10), ("a", 5), ("b", 30)):  # The clock stepped back once.
        await advance_as_released(id, at)
    await migrate(database, "match", BLUEPRINT.migrations, to="0002")
    await advance_as_released("c", 0)  # It is both in the outbox and in the log that is numbered.
    await migrate(database, "match", BLUEPRINT.migrations)
    store = MatchStore(database)
    async with database.write() as connection:
        await connection.execute(matches.delete())
    await advance(store, "c")
    order = ["c start", "b start", "a start", "a end", "b end", "c end"]
    assert commits_in(await feed(database)) == order
    assert commits_in(await feed(database, "4")) == order[4:]  # A cursor from before the eras.


async def test_a_damaged_match_is_named_and_left_out_but_a_newer_format_waits(store, database):
    await advance(store, "a", "b", "c", "b")

    async def spoil(**values):
        first = update(commits).where(commits.c.stream_id == "b", commits.c.seq == 1)
        async with database.write() as connection:
            await connection.execute(first.values(**values))
        return await History(database).page(q.FeedQuestion())

    assert (await spoil(events="[{")).unreadable == ["b"]
    assert commits_in(await feed(database)) == ["a start", "c start"]
    assert Cursor.parse((await spoil(format=codec.FORMAT + 1)).next) == Cursor(1)
    with pytest.raises(UnavailableError, match="match b: format 2 is newer"):
        await feed(database)


@pytest.mark.parametrize("passed", [0, 1], ids=["from its start", "once its start is passed"])
async def test_the_feed_waits_at_a_ruleset_that_this_release_does_not_know(store, database, passed):
    await advance(store, "a", "a")
    await (order := FeedOrder(database)).head()
    after = str(await order.cursor_at(passed))
    async with database.write() as connection:
        renamed = func.replace(commits.c.events, "temporada", "parejas")
        await connection.execute(update(commits).values(events=renamed))
    with pytest.raises(UnavailableError, match="its ruleset is newer"):
        await feed(database, after)
