"""Hidden cards, the stock, the seed, tokens and passwords reach nobody who shouldn't have them."""

import json
import re

import pytest
from aiokafka import AIOKafkaConsumer, TopicPartition

from cuarenta_contracts.topics import TOPICS
from cuarenta_rules import DECK, parse_record, replay
from cuarenta_runtime.kafka.admin import admin_client
from cuarenta_runtime.settings import Settings
from tests.support import Platform
from tests.support.api import PASSWORD, friends, seated
from tests.support.meeting import watching

CARD = re.compile(r"\b[A2-7JQK][CDHS]\b")


@pytest.fixture(scope="module")
def platform(mode, tmp_path_factory):
    env = {"CUARENTA_RATE_LIMITS": "off", "CUARENTA_LOG_LEVEL": "debug"}
    with Platform(mode, tmp_path_factory.mktemp("talkative"), env=env) as running:
        yield running


def cards_in(told):
    return set(CARD.findall(json.dumps(told, default=bytes.decode)))


async def all_that_is_told(caller, view, invite):
    """The answer of every GET route in the OpenAPI file, of refused plays, and of the sockets."""
    told, values = [], {"id": view["id"], "code": invite, "season": "current", "username": "nadie"}
    for path, methods in (await caller.get("/openapi.json"))["paths"].items():
        # The puzzle shows cards too, from a deck that is no match's.
        if "get" in methods and path != "/v1/puzzles/today":
            told.append((await caller.call("GET", path.format(**values))).body)
    told.append((await caller.call("POST", f"/v1/matches/{view['id']}/rematch")).body)
    for card in DECK:
        refused = await caller.play(view, {"card": card, "take": [card]})
        assert refused.status != 200
        told.append(refused.body["detail"].removeprefix(card))  # It may name the card sent.
    async with caller.socket(view) as socket:
        told.append(await socket.read())
    async with watching(caller, view) as socket:
        told.append(await socket.read())
    return told


async def on_the_topics(platform, view):
    if platform.mode == "embedded":
        return {}
    async with admin_client(
        Settings(secret="-" * 32, kafka_servers=platform.kafka_servers)
    ) as admin:
        partitions = {
            each["topic"]: len(each["partitions"]) for each in await admin.describe_topics()
        }
    consumer = AIOKafkaConsumer(bootstrap_servers=platform.kafka_servers)
    await consumer.start()
    found = {topic.name: [] for topic in TOPICS}
    try:
        for topic in TOPICS:
            name = f"{platform.topic_prefix}.{topic.name}"
            places = [TopicPartition(name, n) for n in range(partitions[name])]
            consumer.assign(places)
            await consumer.seek_to_beginning(*places)
            for place, end in (await consumer.end_offsets(places)).items():
                while await consumer.position(place) < end:
                    found[topic.name].append(json.loads((await consumer.getone(place)).value))
    finally:
        await consumer.stop()
    return {
        name: [
            each
            for each in messages
            if each.get("match_id", each.get("subject", view["id"])) == view["id"]
        ]
        for name, messages in found.items()
    }


async def revealed(player, view):
    """End the match, to learn what was hidden: the seed, the hands and the stock."""
    await player.abandon(view)
    record = await player.record(view)
    state = replay(parse_record(record)).state
    return record["seed"], [set(hand) for hand in state.hands], set(state.stock)


async def test_in_a_friend_match_each_learns_their_own_hand_and_no_more(anybody, platform):
    host, friend, stranger = await anybody.account(), await anybody.guest(), await anybody.account()
    view = {"status": None}
    while view["status"] != "playing":
        invite = (await host.invite())["invite"]
        view = await friend.ok("POST", f"/v1/invites/{invite}")
    leader = (host, friend)[view["turn"]]
    view = (await leader.play(await leader.turn(view))).body

    topics = await on_the_topics(platform, view)  # First: the probes below name every card.
    told = [await all_that_is_told(who, view, invite) for who in (host, friend, stranger, anybody)]
    seed, hands, stock = await revealed(host, view)

    assert len(stock) == 30
    for seat in (0, 1):
        assert cards_in(told[seat]) == hands[seat] | set(view["table"])
    assert cards_in(told[2:]) == set(view["table"])
    assert invite not in json.dumps(told[2:], default=bytes.decode)
    assert not cards_in(topics) & (hands[0] | hands[1] | stock)
    assert invite not in json.dumps(topics, default=bytes.decode)
    assert seed not in json.dumps([told, topics], default=bytes.decode)


async def test_a_rival_and_its_player_learn_nothing_of_each_others_hand(anybody, platform):
    player, view = await seated(anybody)
    await player.play(view)
    view = await player.turn(view)
    topics = await on_the_topics(platform, view)
    told = await all_that_is_told(player, view, "none")
    seed, hands, stock = await revealed(player, view)

    assert not cards_in(told) & (hands[1] | stock)
    assert seed not in json.dumps([told, topics], default=bytes.decode)
    if topics:
        assert hands[1] <= cards_in(topics["turns"])
        assert not cards_in(topics["turns"]) & (hands[0] | stock)
        assert not cards_in(topics) & (hands[0] | stock)
        assert not any(
            turn["dice"] in json.dumps(told, default=bytes.decode) for turn in topics["turns"]
        )


async def test_nobody_acts_in_a_match_that_is_not_theirs(anybody):
    host, _, view = await friends(anybody, cut=True)
    stranger, path = await anybody.account(), f"/v1/matches/{view['id']}"
    before = await host.get(path)
    bodies = {"/plays": {"card": "7H", "seq": view["seq"]}, "/cut": {"text": "x"}}
    acts = [("POST", action) for action in ("/plays", "/cut", "/abandon", "/rematch")]
    reads = [("GET", part) for part in ("", "?wait=turn", "/events", "/players", "/review")]
    for method, part in acts + reads:
        body = bodies.get(part)
        assert (await stranger.call(method, path + part, body)).refusal == (404, "not_found")
        assert (await anybody.call(method, path + part, body)).refusal == (401, "unauthorized")
    async with stranger.socket(view) as socket:
        assert await socket.ending() == (["not_found"], 1008)
    assert await host.get(path) == before


async def test_logs_errors_and_topics_hold_no_token_password_card_or_seed(anybody, platform):
    player, view = await seated(anybody)
    errors = [
        (await anybody.call("POST", "/v1/accounts", {"username": 1, "password": PASSWORD})).body,
        (await anybody.call("POST", "/v1/accounts", {"password": PASSWORD * 20})).body,
        (await anybody.call("POST", "/v1/sessions", data=f'{{"password": "{PASSWORD}"')).body,
    ]
    async with player.socket(view, after=player.token) as socket:
        errors.append(await socket.read())
    await player.finish(view)
    await player.row(1)
    seed = (await player.record(view))["seed"]
    await player.ok("DELETE", "/v1/sessions/current", status=204)

    logs, topics = platform.logs(), json.dumps(await on_the_topics(platform, view))
    assert view["id"] in logs
    assert not CARD.findall(logs) and seed not in logs
    for secret in (player.token, PASSWORD, platform.secret):
        assert secret not in logs + topics + json.dumps(errors)
