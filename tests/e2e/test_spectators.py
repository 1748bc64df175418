"""Watching a match with no seat."""

import asyncio
import json

from tests.support.api import events_in, friends, seated
from tests.support.meeting import watching


async def test_a_late_spectator_sees_the_whole_match_and_no_card_before_it_is_played(anybody):
    host, friend, view = await friends(anybody)
    async with watching(anybody, view) as socket:
        first = await socket.read()
        playing = asyncio.gather(host.finish(view), friend.finish(view))
        frames = [first, *await socket.play_out()]
    told = events_in((await playing)[0])

    assert events_in(frames) == [e | {"hand": []} if "hand" in e else e for e in told]
    assert '"' + view["hand"][0] + '"' not in json.dumps(first)
    for frame in frames:
        shown = frame["view"]
        assert (shown["seat"], shown["hand"], shown["legal"]) == (None, [], [])
        assert shown["seq"] == frame["events"][-1]["seq"]
    path = f"/v1/matches/{view['id']}/public"
    assert await anybody.get(path) == {"events": events_in(frames), "view": frames[-1]["view"]}
    players = (await anybody.get(f"{path}/players"))["players"]
    assert [each["username"] for each in players] == [host.username, None]


async def test_one_who_comes_back_gets_only_what_they_missed(anybody):
    player, view = await seated(anybody)
    async with watching(anybody, view) as early, watching(anybody, view, view["seq"]) as back:
        assert (await back.read())["events"] == []
        await player.play(view)
        assert (await back.read())["events"][0]["seq"] == view["seq"] + 1
        assert (await early.read())["events"][0]["seq"] == 1
    later = await anybody.get(f"/v1/matches/{view['id']}/public?after={view['seq']}")
    assert later["events"][0]["type"] == "card_played"


async def test_a_spectator_gets_no_invite_and_can_only_ping(anybody):
    view = await (await anybody.guest()).invite()
    async with watching(anybody, view) as socket:
        frame = await socket.read()
        assert frame["view"]["status"] == "waiting" and view["invite"] not in json.dumps(frame)
        await socket.play(view, {"card": "7H"})
        assert (await socket.read())["error"]["code"] == "invalid_request"
        await socket.raw.send_json({"ping": True})
        assert await socket.read() == {"pong": True}


async def test_no_such_match_and_no_such_seq_are_refused(anybody):
    _, view = await seated(anybody, "guest")
    for match, after, code in (({"id": "0f"}, 0, "not_found"), (view, 9999, "resync")):
        async with watching(anybody, match, after) as socket:
            assert await socket.ending() == ([code], 1008)
    assert (await anybody.call("GET", "/v1/matches/0f/public")).refusal == (404, "not_found")
