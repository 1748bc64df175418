"""The event store, on both databases, with events that are about nothing in particular."""

import json
import subprocess
import sys

import pytest
from sqlalchemy import Column, MetaData, Table, Text, select
from sqlalchemy.exc import IntegrityError

from cuarenta_eventsourcing.store import Append, ConflictError, EventStore, NewCommit
from cuarenta_eventsourcing.tables import commits
from cuarenta_runtime.bulk import Step
from tests.support.installing import ROOT

notes = Table("notes", MetaData(), Column("note", Text, primary_key=True))


@pytest.fixture
async def store(database):
    async with database.write() as connection:
        for table in (commits, notes):
            await connection.run_sync(table.create)
    return EventStore(database)


def commit(*types):
    return NewCommit(1, "a command", 0.0, [{"type": type} for type in types])


def note(text):
    return {Step("insert", notes): [(text,)]}


async def types_in(store, stream_id, after=0):
    stored = await store.read([stream_id], after)
    return {each.seq: [event["type"] for event in json.loads(each.events)] for each in stored}


async def test_a_stream_is_read_in_order_from_any_version(store):
    await store.append([Append("a", 0, [commit("opened", "named"), commit("paid")])], {})
    await store.append([Append("b", 0, [commit("opened")]), Append("a", 3, [commit("shut")])], {})
    assert await types_in(store, "a") == {1: ["opened", "named"], 3: ["paid"], 4: ["shut"]}
    assert await types_in(store, "a", after=3) == {4: ["shut"]}
    assert await store.last_seqs(["a", "b", "c"]) == {"a": 4, "b": 1}


async def test_of_two_appends_at_one_version_the_second_stores_nothing(store, database):
    await store.append([Append("a", 0, [commit("opened", "named")])], note("first"))
    late = [Append("b", 0, [commit("opened")]), Append("a", 0, [commit("opened")])]
    with pytest.raises(ConflictError):
        await store.append(late, note("second"))
    assert await store.last_seqs(["a", "b"]) == {"a": 1}
    async with database.read() as connection:
        assert list(await connection.scalars(select(notes))) == ["first"]


async def test_a_derived_row_that_is_refused_is_no_conflict(
    store,
):
    await store.append([Append("a", 0, [commit("opened")])], note("taken"))
    with pytest.raises(IntegrityError):
        await store.append([Append("a", 1, [commit("shut")])], note("taken"))
    assert await types_in(store, "a") == {1: ["opened"]}


def test_the_tutorials_example_gives_each_chair_once():
    example = ROOT / "examples/aggregate.py"
    printed = subprocess.check_output([sys.executable, example], text=True)
    assert (printed.count("sits down"), printed.count("sat_down")) == (4, 4)
