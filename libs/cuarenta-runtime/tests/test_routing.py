"""Links between gateways and the owners of partitions, over real sockets."""

import asyncio
from contextlib import AsyncExitStack, closing, suppress
from itertools import cycle

import aiohttp
import pytest

from cuarenta.ports import LOOPBACK, free_port, url_of
from cuarenta_contracts import queries as q
from cuarenta_contracts.announcements import MatchUpdate
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.commands import Heartbeat
from cuarenta_contracts.topics import COMMANDS, UPDATES
from cuarenta_contracts.wire import encode
from cuarenta_runtime.bus import Outgoing, Subscription, partition_of
from cuarenta_runtime.host import Host
from cuarenta_runtime.http_peers import token_for
from cuarenta_runtime.interest import Interest
from cuarenta_runtime.internal_server import internal_server
from cuarenta_runtime.memory_bus import MemoryBus
from cuarenta_runtime.queries import QueryHandler
from cuarenta_runtime.routing import link, owners, transport
from cuarenta_runtime.routing.gateways import Gateways
from cuarenta_runtime.service import Service
from cuarenta_runtime.settings import Settings, load_settings

SECRET = "cuarenta y ocho " * 3
LEFT, RIGHT = (next(key for key in "abcdefgh" if partition_of(key, 2) == n) for n in range(2))


class TwoPartitions(MemoryBus):
    def partitions(self, topic):
        return 2


async def until(check):
    async with asyncio.timeout(60):
        while not check():
            await asyncio.sleep(0.01)


class Replica:
    """It refuses every question with its own name, which shows who was asked."""

    def __init__(self, name, partitions):
        port = free_port()
        self.name, self.url = name, url_of(LOOPBACK, port)
        self.settings = load_settings(
            Settings, secret=SECRET, internal_host=LOOPBACK, internal_port=port
        )
        self.gateways, self.host = Gateways(), Host(MemoryBus())
        self.running, self.is_awake = AsyncExitStack(), asyncio.Event()
        self.is_awake.set()
        self.gateways.claim(partitions)
        self.host.include(Service(query_handlers=[QueryHandler(q.PUBLIC, self.refuse)]))
        self.host.serving = True

    async def start(self, with_links=True):
        gateways = self.gateways if with_links else None
        await self.running.enter_async_context(internal_server(self.host, self.settings, gateways))

    async def refuse(self, question):
        await self.is_awake.wait()
        raise RefusedError("not_found", self.name)

    def announce(self, match_id, command_id, reply_to=()):
        update = MatchUpdate(match_id=match_id, command_id=command_id)
        return [*self.gateways.route([Outgoing(UPDATES, match_id, update, reply_to=reply_to)])]


class Gateway:
    def __init__(self, urls):
        settings = load_settings(Settings, secret=SECRET, match_url=",".join(urls))
        self.interest, self.heard = Interest(), []
        self.owners = owners.Owners(settings, TwoPartitions())
        self.peers = transport.RoutingPeers(settings, self.owners)
        subscription = Subscription("gateway", UPDATES, self.hear)
        self.task = asyncio.create_task(self.owners.run(subscription, self.interest))

    async def hear(self, batch):
        self.heard += [update.command_id for update, _ in batch]

    async def who_answers(self, match_id):
        """A link keeps its order, so all that was sent on it before has arrived by then too."""
        with pytest.raises(RefusedError) as refusal:
            await self.peers.ask(q.PUBLIC, q.PublicQuestion(match_id=match_id))
        return refusal.value.message


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr(owners, "_LOOK_SECONDS", 0.02)
    monkeypatch.setattr(owners, "_SETTLING_SECONDS", 0.05)


@pytest.fixture
async def replicas():
    both = Replica("left", [0]), Replica("right", [1])
    for each in both:
        await each.start()
    yield both
    for each in both:
        each.is_awake.set()
        await each.running.aclose()


@pytest.fixture
async def new_gateway(replicas):
    made = []

    async def new(*urls):
        made.append(gateway := Gateway(urls or [each.url for each in replicas]))
        await until(gateway.interest.routed.is_set)
        return gateway

    yield new
    for gateway in made:
        gateway.task.cancel()
        await asyncio.wait([gateway.task])
        await gateway.peers.close()


async def test_a_gateway_is_sent_only_what_it_follows_or_asked_for(replicas, new_gateway):
    (left, right), gateways = replicas, [await new_gateway() for _ in range(3)]
    follower, asker, idle = gateways

    async def flush():
        for gateway in gateways:
            assert [await gateway.who_answers(key) for key in (LEFT, RIGHT)] == ["left", "right"]

    for key in (LEFT, LEFT, RIGHT):
        follower.interest.follow(key)
    await flush()
    left.announce(LEFT, "followed")
    left.announce(LEFT, "both", [follower.interest.address, asker.interest.address])
    left.announce("another", "unwanted")
    await flush()
    for key in (LEFT, RIGHT):
        follower.interest.unfollow(key)
    await flush()
    left.announce(LEFT, "followed-once-more")
    right.announce(RIGHT, "unfollowed")
    await flush()

    assert follower.heard == ["followed", "both", "followed-once-more"]
    assert asker.heard == ["both"] and idle.heard == []


async def test_every_owner_is_found_behind_one_load_balancer(replicas, new_gateway):
    left, right = replicas
    turns = cycle([left, left, left, right])

    async def copy(reader, writer):
        with closing(writer), suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)

    async def balance(reader, writer):
        theirs = await asyncio.open_connection(LOOPBACK, next(turns).settings.internal_port)
        await asyncio.gather(copy(reader, theirs[1]), copy(theirs[0], writer))

    with closing(await asyncio.start_server(balance, LOOPBACK, port := free_port())):
        gateway = await new_gateway(url_of(LOOPBACK, port))
        assert [await gateway.who_answers(key) for key in (RIGHT, LEFT)] == ["right", "left"]


async def test_every_message_still_goes_to_its_topic(replicas):
    [passed_on] = replicas[0].announce(LEFT, "unwanted")
    assert (passed_on.topic, passed_on.key) == (UPDATES, LEFT)
    assert passed_on.encode() == encode(MatchUpdate(match_id=LEFT, command_id="unwanted"))
    other = Outgoing(COMMANDS, LEFT, Heartbeat(at=0))
    assert [*replicas[0].gateways.route([other])] == [other]


@pytest.mark.parametrize("meanwhile", [([], [1]), ([0], [0, 1])], ids=["nobody", "both"])
async def test_what_is_followed_moves_with_its_partition(replicas, new_gateway, meanwhile):
    (left, right), gateway = replicas, await new_gateway()
    gateway.interest.follow(LEFT)
    for replica, partitions in zip(replicas, meanwhile, strict=True):
        replica.gateways.claim(partitions)
    await until(gateway.interest.unrouted.is_set)
    await asyncio.sleep(0.3)
    assert not gateway.interest.routed.is_set()

    left.gateways.claim([])
    right.gateways.claim([0, 1])
    await until(gateway.interest.routed.is_set)
    assert await gateway.who_answers(LEFT) == "right"
    right.announce(LEFT, "moved")
    await until(lambda: gateway.heard)
    assert gateway.heard == ["moved"]


async def test_an_owner_with_no_links_leaves_the_gateway_on_the_topic(replicas, new_gateway):
    (_, right), gateway = replicas, await new_gateway()
    gateway.interest.follow(RIGHT)
    await right.running.aclose()
    await right.start(with_links=False)
    await until(gateway.interest.unrouted.is_set)
    assert await gateway.who_answers(RIGHT) == "left"
    await asyncio.sleep(0.3)
    assert not gateway.interest.routed.is_set()

    await right.running.aclose()
    await right.start()
    await until(gateway.interest.routed.is_set)
    assert await gateway.who_answers(RIGHT) == "right"
    right.announce(RIGHT, "relinked")
    await until(lambda: gateway.heard)
    assert gateway.heard == ["relinked"]


async def test_another_replica_answers_for_an_owner_that_cannot(replicas, new_gateway, monkeypatch):
    (left, right), gateway = replicas, await new_gateway()
    right.host.serving = False
    assert await gateway.who_answers(RIGHT) == "left"

    monkeypatch.setattr(transport, "_ANSWER_SECONDS", 0.05)
    right.host.serving = True
    right.is_awake.clear()
    assert await gateway.who_answers(RIGHT) == "left"

    left.host.serving = right.host.serving = False
    with pytest.raises(UnavailableError, match="503 it is starting"):
        await gateway.who_answers(RIGHT)


async def test_a_link_needs_the_token_and_is_not_made_twice(replicas, new_gateway):
    (left, _), gateway = replicas, await new_gateway()

    async def status(use, address):
        headers = {"Authorization": f"Bearer {token_for(use, left.settings)}"}
        with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
            await http.ws_connect(link.PATH, params={"from": address}, headers=headers)
        return refusal.value.status

    async with aiohttp.ClientSession(left.url) as http:
        assert await status("feed", "new") == 401
        assert await status("queries", gateway.interest.address) == 409
    assert await gateway.who_answers(LEFT) == "left"


async def test_a_gateway_that_falls_behind_goes_back_to_the_topic(
    replicas, new_gateway, monkeypatch
):
    (left, _), gateway = replicas, await new_gateway()
    monkeypatch.setattr(link, "_MOST_UNSENT", 5)
    trusted_since = gateway.interest.doubted_at
    for n in range(6):
        left.announce(LEFT, str(n), [gateway.interest.address])
    await until(lambda: gateway.interest.doubted_at > trusted_since)
    await until(gateway.interest.routed.is_set)
    assert await gateway.who_answers(LEFT) == "left"
