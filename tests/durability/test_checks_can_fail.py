"""Break one safeguard at a time, and see the checks name the part of the promise that it kept."""

import asyncio
import secrets
import time
from contextlib import suppress

import pytest
from msgspec.structs import replace
from sqlalchemy import delete, update

from bench.chaos.checker import check_log, read_log
from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.link import Update
from cuarenta_eventsourcing import projections
from cuarenta_eventsourcing import tables as log_tables
from cuarenta_eventsourcing.feed.order import FeedOrder
from cuarenta_gateway.ids import Ids
from cuarenta_gateway.live.dispatch import read_view
from cuarenta_gateway.live.follower import Follower
from cuarenta_gateway.live.owners import Owners
from cuarenta_match.commands.handler import CommandHandler
from cuarenta_match.commands.idle_clock import IdleClock
from cuarenta_match.feed import relay
from cuarenta_match.feed.reader import FeedReader
from cuarenta_match.links.followers import Followers
from cuarenta_match.links.gateways import Gateways
from cuarenta_match.log.store import MatchStore
from cuarenta_match.ownership import Ownership
from cuarenta_match.sweep import Sweep

from . import test_sequences as sequences
from .simulation import Player, check, run_seed


def caught(stage, promise):
    """Whether any of the seeds that pass with the safeguard now breaks `promise`."""

    async def story(world):
        with suppress(Exception):  # A platform this broken may also throw a player out.
            return await run_seed(world)
        return list(check_log(world.ledger, await read_log(world.databases["match"])))

    runs = (stage.run(story, seed, strict=False) for seed in range(100))
    return any(violation.promise == promise for run in runs for violation in run)


def test_acknowledging_before_storing(stage, monkeypatch):
    append, writes = MatchStore.append, []

    async def append_later(store, *changes):
        writes.append(asyncio.create_task(append(store, *changes)))

    monkeypatch.setattr(MatchStore, "append", append_later)
    assert caught(stage, "survives")


def test_a_relay_that_skips_an_event(stage, monkeypatch):
    messages = relay._messages
    monkeypatch.setattr(relay, "_messages", lambda *page: list(messages(*page))[1:])
    assert caught(stage, "feed")


def test_a_relay_that_notes_a_page_as_published_before_it_is(stage, monkeypatch):
    init, read = FeedReader.__init__, FeedReader.read

    def with_order(reader, database, *others):
        init(reader, database, *others)
        reader.order = FeedOrder(database)

    async def read_and_note(reader, after, until, seating, *filters):
        if not filters:
            await reader.order.mark_published(until)
        return await read(reader, after, until, seating, *filters)

    monkeypatch.setattr(FeedReader, "__init__", with_order)
    monkeypatch.setattr(FeedReader, "read", read_and_note)
    assert caught(stage, "feed")


def test_a_projector_that_applies_whatever_comes(stage, monkeypatch):
    async def receive(projector, messages):
        changes = await projector.projection.prepare([m.event for m in messages if m.event])
        async with projector.writing() as transaction:
            await projector.projection.store(transaction, changes)

    monkeypatch.setattr(projections.Projector, "receive", receive)
    assert caught(stage, "statistics")


def test_a_projector_that_never_reads_the_history(stage, monkeypatch):
    monkeypatch.setattr(projections.Follower, "catch_up", lambda _: asyncio.sleep(0))
    assert caught(stage, "standings")


def test_no_sweep(stage, monkeypatch):
    monkeypatch.setattr(Sweep, "run", lambda _: asyncio.sleep(0))
    assert caught(stage, "goes on")


def test_match_ids_that_ignore_the_idempotency_key(stage, monkeypatch):
    async def any_id(*_):
        return secrets.token_hex(16)

    monkeypatch.setattr(Ids, "unique", any_id)
    assert caught(stage, "once")


def test_an_owner_that_sends_an_update_to_a_follower_who_is_behind(stage, monkeypatch):
    publish = Followers.publish

    def publish_to_all(followers, match, commits, *others):
        for follower in followers._by_match.get(match.id, ()) if commits else ():
            follower.seq = commits[0].seq - 1
        publish(followers, match, commits, *others)

    monkeypatch.setattr(Followers, "publish", publish_to_all)
    monkeypatch.setattr(Followers, "_catch_up", lambda *_: asyncio.sleep(0))
    assert caught(stage, "history")


def test_a_gateway_that_follows_again_from_where_it_began(stage, monkeypatch):
    def show_and_forget(follower, answer):
        if isinstance(answer, Update):
            follower.audience.show(answer.events, answer.view, read_view(answer.view))

    monkeypatch.setattr(Follower, "_hear", show_and_forget)
    assert caught(stage, "history")


def test_a_gateway_that_sends_nothing_again_when_a_link_ends(stage, monkeypatch):
    route = Owners._route

    def route_once(owners, request):
        if owners._sent_to[request] is None:
            route(owners, request)

    monkeypatch.setattr(Owners, "_route", route_once)
    assert caught(stage, "goes on")


def test_an_owner_that_never_compares_its_followers_with_the_log(stage, monkeypatch):
    monkeypatch.setattr(Followers, "check_all", lambda _: asyncio.sleep(0))
    assert stage.run(sequences.a_former_owner_appends_late) > 50


def test_a_gateway_that_believes_the_older_of_two_claims(stage, monkeypatch):
    claim = Ownership.claim

    def by_seniority(ownership):
        return replace(claim(ownership), age=time.monotonic() + ownership._assigned_at)

    monkeypatch.setattr(Ownership, "claim", by_seniority)
    assert stage.run(sequences.an_owner_never_hears_that_its_partitions_moved) > 10


def test_a_replica_that_takes_partitions_before_a_gateway_has_found_it(stage, monkeypatch):
    monkeypatch.setattr(Gateways, "have_come", property(lambda _: True, lambda *_: None), False)
    assert stage.run(sequences.a_new_replica_is_not_yet_in_dns, strict=False) > 50


def test_a_handler_that_waits_for_kafka(stage, monkeypatch):
    handle = CommandHandler.handle

    async def handle_and_publish(handler, batch):
        outcomes = await handle(handler, batch)
        while handler._turns._unsent:
            await asyncio.sleep(0.1)
        return outcomes

    monkeypatch.setattr(CommandHandler, "handle", handle_and_publish)
    with pytest.raises(UnavailableError):
        stage.run(sequences.friends_play_while_kafka_is_frozen)


def test_an_idle_clock_that_runs_through_outages(stage, monkeypatch):
    async def story(world):
        world.restart("match", idle_seconds=30)
        await (ana := Player(world, "ana")).start()
        await ana.play(1)
        world.stop("gateway")
        await asyncio.sleep(60)
        world.start("gateway")
        return {violation.promise for violation in await check(world)}

    assert stage.run(story) == set()
    monkeypatch.setattr(IdleClock, "is_up", lambda _, match: not match.over)
    assert stage.run(story) == {"goes on"}


COMMITS = log_tables.commits


@pytest.mark.parametrize(
    ("damage", "promises"),
    [
        (lambda last: delete(COMMITS).where(COMMITS.c.seq >= last), {"survives", "feed"}),
        (
            lambda last: delete(COMMITS).where(COMMITS.c.seq == last),
            {"survives", "history", "feed"},
        ),
        (lambda last: update(COMMITS).values(command_id="same"), {"once"}),
    ],
    ids=["a lost tail", "a gap", "a command stored twice"],
)
def test_a_damaged_log(stage, damage, promises):
    async def story(world):
        await (ana := Player(world, "ana")).start()
        await ana.play(2)
        await asyncio.sleep(2)  # The relay publishes it all, so the topic keeps what the log loses.
        async with world.databases["match"].write() as connection:
            await connection.execute(damage(max(ana.seat.plays) + 1))
        return {violation.promise for violation in await check(world)}

    assert stage.run(story) == promises
