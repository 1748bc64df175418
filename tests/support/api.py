"""The API with nothing hidden: unlike the client library, this retries nothing."""

import asyncio
import json
import secrets
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

import aiohttp

PASSWORD = "cuarenta y ocho"
OVER = ("finished", "abandoned")


class Answer(NamedTuple):
    status: int
    body: Any
    headers: Any

    @property
    def refusal(self):
        """The status and the code, after checking that it is a proper problem."""
        assert self.headers["Content-Type"] == "application/problem+json", self
        assert self.body["status"] == self.status and self.body["detail"]
        return self.status, self.body["code"]


def greedy(view):
    """A caida if there is one, else the most cards."""
    last = view["last"] or "?"
    return max(view["legal"], key=lambda play: (play["card"][0] == last[0], len(play["take"])))


def careless(view):
    return min(view["legal"], key=lambda play: len(play["take"]))


async def eventually(check, timeout=60):
    """`check()`'s first true value. The time-out is for hangs, not a bar for speed."""
    async with asyncio.timeout(timeout):
        while not (found := await check()):
            await asyncio.sleep(0.1)
    return found


class Caller:
    def __init__(self, session, url, token=None, username=None):
        self.session, self.url, self.token, self.username = session, url, token, username

    def at(self, url):
        return Caller(self.session, url, self.token, self.username)

    async def call(self, method, path, body=None, *, key=None, data=None, headers=None):
        headers = dict(headers or {})
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if key:
            headers["Idempotency-Key"] = key
        async with self.session.request(
            method, self.url + path, json=body, data=data, headers=headers
        ) as response:
            content = await response.read()
        is_json = "json" in response.content_type and content
        return Answer(
            response.status, json.loads(content) if is_json else content, response.headers
        )

    async def ok(self, method, path, body=None, status=200, **options):
        answer = await self.call(method, path, body, **options)
        assert answer.status == status, answer
        return answer.body

    async def get(self, path):
        return await self.ok("GET", path)

    async def guest(self):
        token = (await self.ok("POST", "/v1/guests", status=201))["token"]
        return Caller(self.session, self.url, token)

    async def account(self, username=None):
        return await self._enter("/v1/accounts", username or f"Ñaña {secrets.token_hex(4)}")

    async def sign_in(self, username, password=PASSWORD):
        return await self._enter("/v1/sessions", username, password)

    async def _enter(self, path, username, password=PASSWORD):
        body = {"username": username, "password": password}
        token = (await self.ok("POST", path, body, 201))["token"]
        return Caller(self.session, self.url, token, username)

    async def rival(self, level=1):
        return (await self.get("/v1/rivals"))["rivals"][level - 1]["id"]

    async def start(self, level=1, **more):
        return await self.ok("POST", "/v1/matches", {"rival": await self.rival(level), **more}, 201)

    async def invite(self, **more):
        return await self.ok("POST", "/v1/matches", {"friend": True, **more}, 201)

    async def turn(self, view):
        """The view once this player must act or the match is over."""
        return await self.get(f"/v1/matches/{view['id']}?wait=turn")

    async def play(self, view, play=None, **options):
        body = (play or greedy(view)) | {"seq": view["seq"]}
        return await self.call("POST", f"/v1/matches/{view['id']}/plays", body, **options)

    async def abandon(self, view):
        return await self.ok("POST", f"/v1/matches/{view['id']}/abandon")

    async def events(self, view, after=0):
        return (await self.get(f"/v1/matches/{view['id']}/events?after={after}"))["events"]

    async def record(self, view):
        return await self.get(f"/v1/matches/{view['id']}/record")

    async def row(self, played, season="current"):
        """This player's row, once it counts so many matches."""

        async def counted():
            row = (await self.get(f"/v1/seasons/{season}/me"))["row"]
            return row and row["played"] >= played and row

        return await eventually(counted)

    async def table(self, season="current", limit=100):
        rows, cursor = [], ""
        while cursor is not None:
            page = await self.get(f"/v1/seasons/{season}/standings?limit={limit}&cursor={cursor}")
            rows, cursor = rows + page["rows"], page["next"]
        return rows

    @asynccontextmanager
    async def socket(self, view, after=0, first=True, **more):
        url = f"{self.url}/v1/matches/{view['id']}/stream"
        async with self.session.ws_connect(url) as socket:
            if first:
                await socket.send_json({"token": self.token, "after": after, **more})
            yield Socket(socket)

    async def finish(self, view, choose=greedy):
        """Play to the end over a socket, and return every frame."""
        async with self.socket(view) as socket:
            return await socket.play_out(choose)


class Socket:
    def __init__(self, raw):
        self.raw = raw

    async def read(self):
        message = await self.raw.receive(60)
        assert message.type is aiohttp.WSMsgType.TEXT, message
        return json.loads(message.data)

    async def read_until(self, wanted):
        while not wanted(frame := await self.read()):
            pass
        return frame

    async def play(self, view, play=None):
        await self.raw.send_json({"play": (play or greedy(view)) | {"seq": view["seq"]}})

    async def play_out(self, choose=greedy):
        frames = []
        while not frames or frames[-1]["view"]["status"] not in OVER:
            frames.append(await self.read())
            if (view := frames[-1]["view"])["legal"]:
                await self.play(view, choose(view))
        assert await self.ending() == ([], 1000)
        return frames

    async def ending(self):
        """The codes of the errors that come before the socket closes, and its close code."""
        codes = []
        while (message := await self.raw.receive(60)).type is aiohttp.WSMsgType.TEXT:
            codes += [frame["code"]] if (frame := json.loads(message.data).get("error")) else []
        return codes, message.data


async def seated(anybody, kind="account", level=1):
    """A new player, on turn in their only match. One deal in 500 ends a match at once."""
    while True:
        player = await getattr(anybody, kind)()
        if (view := await player.turn(await player.start(level)))["legal"]:
            return player, view


async def friends(anybody, kinds=("account", "guest"), **more):
    """Two new players in a live friend match, and the second's view."""
    while True:
        host, friend = [await getattr(anybody, kind)() for kind in kinds]
        invite = (await host.invite(**more))["invite"]
        if (view := await friend.ok("POST", f"/v1/invites/{invite}"))["status"] not in OVER:
            return host, friend, view


def events_in(frames):
    return [event for frame in frames for event in frame["events"]]
