"""The service's handlers, through its real wiring."""

import asyncio
import threading
from hashlib import sha256

import pytest
from msgspec.structs import replace
from prometheus_client import REGISTRY

from cuarenta_contracts import queries as q
from cuarenta_contracts.announcements import Turn
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_rivals import kernel_cache, thinking, warmup
from cuarenta_rivals.coach import review as coach_review
from cuarenta_rivals.player import choose_play
from cuarenta_rivals.reviews import MOST_WAITING
from cuarenta_rivals.service import build
from cuarenta_runtime.queries import LocalPeers
from cuarenta_runtime.service import Wiring
from cuarenta_runtime.settings import Settings


class Running:
    """The service, and the bus that it publishes on."""

    def __init__(self):
        self.peers = LocalPeers()
        self.service = build(Wiring(Settings(secret="s" * 32), self, self.peers))
        self.peers.add(self.service.query_handlers)

    async def publish(self, messages):
        self.published = [each.message for each in messages]

    async def play(self, turns):
        await self.service.subscriptions[0].handle(turns)
        return self.published

    async def review(self, record, seat=0):
        return await self.peers.ask(q.REVIEW, q.ReviewQuestion(record=record, seat=seat))


@pytest.fixture
def messages(turns):
    return [
        Turn(
            match_id="m",
            command_id="c",
            rival="mama-rosa",
            seq=seq,
            view=seen,
            history=history,
            dice=sha256(b"%d" % seq).hexdigest(),
        )
        for seq, (seen, history) in enumerate(turns[:100])
    ]


def play_in(command):
    return {"card": command.card, "take": list(command.take)}


def searched(turn):
    return choose_play(turn.rival, turn.view, turn.history, bytes.fromhex(turn.dice))


def metric(name):
    return REGISTRY.get_sample_value(f"cuarenta_{name}")


async def test_any_replica_answers_a_turn_with_the_same_command(messages):
    timed = metric("thinking_seconds_count")
    commands = await Running().play(messages)
    assert list(map(play_in, commands)) == list(map(searched, messages))
    assert metric("thinking_seconds_count") == timed + len(messages)
    assert await Running().play(messages[::-1]) == commands[::-1]


@pytest.mark.parametrize("fault", [{"rival": "nobody"}, {"history": [{"type": "card_played"}]}])
async def test_a_failed_search_gives_a_legal_play_and_spoils_no_other(messages, fault, caplog):
    failed = metric("failed_searches_total")
    bad = replace(messages[5], **fault)
    before, fallback, after = await Running().play([messages[4], bad, messages[6]])
    assert play_in(fallback) in bad.view["legal"]
    assert [play_in(before), play_in(after)] == [searched(messages[4]), searched(messages[6])]
    assert metric("failed_searches_total") == failed + 1
    assert [(line.levelname, line.match_id) for line in caplog.records] == [("ERROR", "m")]


async def test_turns_and_reviews_are_answered_while_the_engine_compiles(
    messages, records, monkeypatch
):
    compiled, stop = asyncio.Event(), asyncio.Event()
    monkeypatch.setattr(kernel_cache, "is_filled", lambda: False)
    monkeypatch.setattr(warmup, "_compile_in_child", compiled.wait)
    warmup.COMPILED.set(0)
    running = Running()
    serving = asyncio.create_task(running.service.serve(stop))
    failed = metric("failed_searches_total")

    early = await running.play(messages[:70])
    assert list(map(play_in, early)) != list(map(searched, messages[:70]))
    assert metric("failed_searches_total") == failed
    shallow = await running.review(records[0].to_json())
    assert shallow.plays

    compiled.set()
    while not metric("engine_compiled"):
        await asyncio.sleep(0.01)
    assert await running.review(records[0].to_json()) != shallow
    later = await running.play(messages)
    assert later[:70] == early
    assert list(map(play_in, later[70:])) == list(map(searched, messages[70:]))
    stop.set()
    await serving


async def test_turns_pass_a_full_queue_of_reviews(messages, records, monkeypatch):
    release, running, record = threading.Event(), Running(), records[0].to_json()
    monkeypatch.setattr(coach_review, "review", lambda *_: release.wait(60) and [])
    waiting = [asyncio.create_task(running.review(record)) for _ in range(MOST_WAITING)]
    try:
        assert len(await running.play(messages[:5])) == 5
        assert not any(task.done() for task in waiting)
        with pytest.raises(UnavailableError):
            await running.review(record)
    finally:
        release.set()
    await asyncio.gather(*waiting)
    assert (await running.review(record)).plays == []


async def test_a_review_that_is_asked_for_again_is_made_once(records, monkeypatch):
    made, running, record = [], Running(), records[0].to_json()
    monkeypatch.setattr(coach_review, "review", lambda _, seat, __: made.append(seat) or [{}])
    await asyncio.gather(*(running.review(record, seat) for seat in (0, 0, 1, 0)))
    await running.review(records[1].to_json())
    assert made == [0, 1, 0]


async def test_a_review_is_the_coachs_and_a_bad_record_is_refused(records):
    running, record = Running(), records[0].to_json()
    assert (await running.review(record, 1)).plays == coach_review.review(
        records[0], 1, thinking.think
    )
    with pytest.raises(RefusedError, match="decks"):
        await running.review(record | {"decks": [["AS"]]})
    with pytest.raises(RefusedError, match="seats"):
        await running.review(record, 2)


async def test_each_of_four_seats_gets_its_review(quito_records):
    running, record = Running(), quito_records[4][0]
    assert (await running.review(record.to_json(), 3)).plays == coach_review.review(record, 3)
    with pytest.raises(RefusedError, match="0 to 3"):
        await running.review(record.to_json(), 4)


async def test_one_rival_answers_for_every_seat_of_a_match(messages, quito_turns):
    failed = metric("failed_searches_total")
    asked = [
        replace(message, view=seen, history=history)
        for message, (seen, history) in zip(messages[:45], quito_turns[4], strict=False)
    ]
    assert list(map(play_in, await Running().play(asked))) == list(map(searched, asked))
    assert metric("failed_searches_total") == failed
