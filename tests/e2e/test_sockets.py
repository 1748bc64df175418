"""The WebSocket."""

import asyncio
import json

import pytest
from websockets.asyncio.client import connect

from tests.support.api import events_in, seated


async def test_two_sockets_each_get_every_event_once_and_in_order(anybody):
    player, view = await seated(anybody)
    async with player.socket(view) as watcher:
        played = await player.finish(view)
        watched = [await watcher.read()]
        while watched[-1]["view"]["status"] == "playing":
            watched.append(await watcher.read())
        assert await watcher.ending() == ([], 1000)
    assert events_in(played) == events_in(watched) == await player.events(view)
    assert all(frame["view"]["seq"] == frame["events"][-1]["seq"] for frame in played)


async def test_reconnecting_mid_match_resumes_where_it_was(anybody):
    player, view = await seated(anybody)
    async with player.socket(view) as socket:
        seen = (await socket.read())["events"]
    await player.play(view)
    await player.turn(view)
    async with player.socket(view, after=len(seen)) as socket:
        seen += events_in(await socket.play_out())
    assert seen == await player.events(view)
    async with player.socket(view, after=len(seen)) as socket:
        assert [frame["events"] for frame in await socket.play_out()] == [[]]


async def test_a_refusal_leaves_the_socket_open(anybody):
    player, view = await seated(anybody)
    async with player.socket(view) as socket:
        await socket.read()
        await socket.play(view | {"seq": 0})
        await socket.play(view, {"card": view["hand"][0], "take": view["hand"][:1]})
        for text in ("{", "{}", '{"play": {"card": "7H"}}'):
            await socket.raw.send_str(text)
        codes = [(await socket.read())["error"]["code"] for _ in range(5)]
        assert codes == ["stale_seq", "illegal_play", *["invalid_request"] * 3]
        await socket.raw.send_json({"ping": True})
        assert await socket.read() == {"pong": True}
        await socket.play(view)
        assert (await socket.read())["events"][0]["type"] == "card_played"


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"token": "nope"}, "unauthorized"),
        ({"token": None}, "invalid_request"),
        ({"after": -1}, "invalid_request"),
        ({"after": 10_000}, "resync"),
    ],
)
async def test_a_bad_first_frame_closes_with_1008(anybody, change, code):
    player, view = await seated(anybody, "guest")
    async with player.socket(view, first=False) as socket:
        await socket.raw.send_json({"token": player.token, "after": 0} | change)
        assert await socket.ending() == ([code], 1008)


async def test_a_frame_may_come_in_pieces_or_as_bytes_but_text_must_be_utf8(anybody):
    player, view = await seated(anybody, "guest")
    first, path = json.dumps({"token": player.token}), f"/v1/matches/{view['id']}/stream"
    async with connect(anybody.url.replace("http", "ws") + path, proxy=None) as socket:
        await socket.send([first[:9], first[9:]])
        await socket.send(b'{"ping": true}')  # Before the first has its answer.
        assert json.loads(await socket.recv())["view"] == view
        assert json.loads(await socket.recv()) == {"pong": True}
        await socket.send(b'{"ping": true, "note": "\xff"}', text=True)
        await socket.wait_closed()
        assert socket.close_code == 1007


async def test_two_sockets_that_both_play_finish_one_match(anybody):
    player, view = await seated(anybody)

    async def tab():
        events = []
        async with player.socket(view) as socket:
            while not events or events[-1]["type"] != "match_finished":
                frame = await socket.read()
                assert frame.get("error", {"code": "stale_seq"})["code"] == "stale_seq"
                events += frame.get("events", [])
                if frame.get("view", {}).get("legal"):
                    await socket.play(frame["view"])
        return events

    first, second = await asyncio.gather(tab(), tab())
    assert first == second == await player.events(view)
    assert (await player.row(1))["played"] == 1
