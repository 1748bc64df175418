"""One address's flood waits behind itself, and behind plays."""

import asyncio
import time

import pytest

from cuarenta_gateway.api import fairness
from cuarenta_gateway.api.fairness import AT_ONCE, FLOOD, FairQueues, make_room
from cuarenta_gateway.live import priority
from cuarenta_gateway.live.background import Background
from cuarenta_gateway.live.priority import PlayPriority


class Server:
    """Each request runs until it is cancelled."""

    def __init__(self):
        self.priority, self.started, self.requests = PlayPriority(), [], []
        self.queues = FairQueues(self.answer, self.priority)

    async def answer(self, scope, receive, send):
        self.started.append(scope)
        await asyncio.Future()

    async def ask(self, host, times=1, method="GET", path="/"):
        for _ in range(times):
            scope = {"client": (host, 1), "method": method, "path": path}
            self.requests.append(asyncio.create_task(self.queues(scope, None, None)))
        return await self.settled()

    async def settled(self):
        await asyncio.sleep(0.02)
        return len(self.started)


@pytest.fixture
async def server(monkeypatch):
    for name in ("_LEASE_SECONDS", "_MOVE_LEASE_SECONDS"):
        monkeypatch.setattr(fairness, name, 60)
    monkeypatch.setattr(priority, "_SECONDS", 60)
    yield (server := Server())
    for request in server.requests:
        request.cancel()
    await asyncio.wait(server.requests)


async def test_a_flood_holds_up_neither_another_address_nor_its_own_plays(server):
    assert await server.ask("2001:db8::1", 64) == AT_ONCE
    assert await server.ask("2001:db8::2") == AT_ONCE
    assert await server.ask("192.0.2.1") == AT_ONCE + 1
    assert await server.ask("2001:db8::1", 1, "POST", "/v1/matches/m/plays") == AT_ONCE + 2


async def test_a_request_gives_up_its_place_once_when_it_ends_or_only_waits(server):
    await server.ask("192.0.2.1", 64)
    make_room(server.started[0])
    assert await server.settled() == AT_ONCE + 1
    server.requests[0].cancel()
    server.requests[-1].cancel()
    assert await server.settled() == AT_ONCE + 1
    server.requests[1].cancel()
    assert await server.settled() == AT_ONCE + 2


async def test_requests_that_hang_on_another_service_block_no_others(server, monkeypatch):
    monkeypatch.setattr(fairness, "_LEASE_SECONDS", 0.001)
    await server.ask("192.0.2.1", 10)
    async with asyncio.timeout(30):
        while await server.settled() < 10 or server.queues._queues:
            pass
    assert not any(request.done() for request in server.requests)


async def test_only_a_flood_gives_way_to_a_play(server):
    await server.ask("192.0.2.1", 64)
    server.priority.note_play()
    server.requests[0].cancel()
    assert await server.settled() == AT_ONCE
    assert await server.ask("192.0.2.2", FLOOD) == 2 * AT_ONCE


async def test_heavy_work_waits_for_a_play_but_endless_plays_do_not_starve_it():
    async def keep_playing():
        while True:
            plays.note_play()
            await asyncio.sleep(0)

    plays, began = PlayPriority(), time.monotonic()
    playing = asyncio.create_task(keep_playing())
    await asyncio.sleep(0)
    background = Background("test", 1, plays)
    async with asyncio.timeout(30):
        started = [await background.run(time.monotonic) for _ in range(5)]
    playing.cancel()
    assert started[0] - began >= priority._SECONDS / 2
