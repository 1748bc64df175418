"""Clients that take all that the default limits allow, from one address.

Each runs in a process of its own, so that its work delays no other player's measurement.
"""

import asyncio
import resource
import secrets
import sys
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, Final

import aiohttp
import uvloop
from msgspec import json
from websockets.asyncio.client import connect
from websockets.frames import Frame, Opcode

from cuarenta_client import Client
from cuarenta_client.runner import play_match
from cuarenta_gateway.rates import PER_MINUTE

from .players import Tally, playing, rival_flat_out

_OWN_ADDRESS: Final = "127.0.0.2"  # Linux has all of 127.0.0.0/8 on its loopback.
_MATCHES_A_GUEST: Final = 50


class Greedy:
    """`begin` is called once the set-up is done, and the greed starts."""

    def __init__(self, url: str, session: aiohttp.ClientSession, begin: Callable[[], None]) -> None:
        self._url, self._session, self._begin = url, session, begin
        self.answers: Counter[str] = Counter()

    async def read(self, path: str, connections: int) -> None:
        self._begin()
        await asyncio.gather(*(self._keep_reading(path) for _ in range(connections)))

    async def read_record(self) -> None:
        await self.read(f"/v1/matches/{await self._kept_match()}/record", 64)

    async def read_invite(self) -> None:
        view = await (await self._guest()).invite()
        await self.read(f"/v1/invites/{view['invite']}", 64)

    async def replay(self) -> None:
        async with self._session.get(
            f"{self._url}/v1/matches/{await self._kept_match()}/record"
        ) as answer:
            record = await answer.json()
        await self._burst("/v1/replays", [record] * (PER_MINUTE["replays"] // 2))

    async def sign_up(self) -> None:
        await self._burst("/v1/accounts", [_credentials() for _ in range(PER_MINUTE["sign-ups"])])

    async def poll(self) -> None:
        guest = await self._guest()
        path = f"/v1/matches/{(await guest.invite())['id']}?wait=turn"
        headers = {"Authorization": f"Bearer {guest.token}"}
        self._begin()
        await asyncio.gather(*(self._keep_reading(path, headers=headers) for _ in range(2000)))

    async def flood_a_socket(self) -> None:
        """With the protocol's own pongs, which need no token and get no answer."""
        view = await (await self._guest()).invite()
        url = f"{self._url.replace('http', 'ws', 1)}/v1/matches/{view['id']}/watch"
        pongs = Frame(Opcode.PONG, b"").serialize(mask=True) * 10_000
        socket = await connect(url, proxy=None, local_addr=(_OWN_ADDRESS, 0), ping_interval=None)
        await socket.send('{"after": 0}')
        self._begin()
        while not socket.transport.is_closing():
            if not socket.transport.get_write_buffer_size():
                socket.transport.write(pongs)
                self.answers["frames"] += 10_000
            await asyncio.sleep(0.005)

    async def play_the_hardest(self, guests: int) -> None:
        clients, tally = [await self._guest() for _ in range(guests)], Tally()
        rival = (await clients[0].rivals())[-1]["id"]
        self._begin()
        async with playing(
            rival_flat_out(client, rival, tally, 0) for client in clients * _MATCHES_A_GUEST
        ):
            try:
                await asyncio.Future()
            finally:
                self.answers["plays"] = tally.plays

    async def _guest(self) -> Client:
        await (client := Client(self._url, session=self._session)).guest()
        return client

    async def _kept_match(self) -> str:
        client = Client(self._url, session=self._session)
        await client.sign_up(**_credentials())
        view = await client.start((await client.rivals())[0]["id"])
        return (await play_match(client, view, lambda view, _: view["legal"][0]))["id"]

    async def _burst(self, path: str, bodies: list[Any]) -> None:
        self._begin()
        await asyncio.gather(*(self._ask("POST", path, json=body) for body in bodies))

    async def _keep_reading(self, path: str, **options: Any) -> None:
        while True:
            await self._ask("GET", path, **options)

    async def _ask(self, method: str, path: str, **options: Any) -> None:
        async with self._session.request(
            method, self._url + path, auto_decompress=False, **options
        ) as answer:
            await answer.read()
            self.answers[str(answer.status)] += 1


def _credentials() -> dict[str, str]:
    return {"username": f"u{secrets.token_hex(6)}", "password": secrets.token_hex(8)}


GREEDS: Final[dict[str, Callable[[Greedy], Awaitable[None]]]] = {
    "/openapi.json on 1": partial(Greedy.read, path="/openapi.json", connections=1),
    "/openapi.json on 4": partial(Greedy.read, path="/openapi.json", connections=4),
    "the first page on 64": partial(Greedy.read, path="/", connections=64),
    "a kept record on 64": Greedy.read_record,
    "an invite on 64": Greedy.read_invite,
    "a burst of replays": Greedy.replay,
    "a burst of sign-ups": Greedy.sign_up,
    "2,000 long polls": Greedy.poll,
    "a flood of frames": Greedy.flood_a_socket,
    "level 14, 1 guest": partial(Greedy.play_the_hardest, guests=1),
    "level 14, 40 guests": partial(Greedy.play_the_hardest, guests=40),
}


@asynccontextmanager
async def greedy(url: str, greed: str, seconds: float) -> AsyncIterator[Awaitable[Any]]:
    """Enters once it has begun. What it gives ends with the greed, and has its answers' counts."""
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, url, greed, str(seconds), stdout=asyncio.subprocess.PIPE
    )

    async def next_line() -> Any:
        assert process.stdout
        if not (line := await process.stdout.readline()):
            raise RuntimeError(f"the greedy client failed: {greed}")
        return json.decode(line)

    try:
        await next_line()
        yield next_line()
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


async def _be_greedy(url: str, greed: str, seconds: float) -> None:
    def begin() -> None:
        limit.reschedule(asyncio.get_running_loop().time() + seconds)
        print("{}", flush=True)

    connector = aiohttp.TCPConnector(limit=0, local_addr=(_OWN_ADDRESS, 0))
    async with aiohttp.ClientSession(connector=connector) as session:
        client = Greedy(url, session, begin)
        with suppress(TimeoutError):
            async with asyncio.timeout(120) as limit:
                await GREEDS[greed](client)
        print(json.encode(client.answers).decode(), flush=True)


if __name__ == "__main__":
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    uvloop.run(_be_greedy(sys.argv[1], sys.argv[2], float(sys.argv[3])))
