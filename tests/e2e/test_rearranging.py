"""Changing seat, removing a rival, and handing a disconnected seat to one."""

import asyncio
import json

from tests.support.api import eventually
from tests.support.pairs import dealt_table, open_table, sit


async def test_the_seats_change_and_presence_history_and_feed_follow(anybody, platform):
    host, friend, rival = await anybody.account(), await anybody.account(), await anybody.rival()
    view = await open_table(host, ["friend", "friend", rival])
    path = f"/v1/matches/{view['id']}"
    await sit(friend, view)
    async with host.socket(view, presence=True) as socket:
        await socket.read()
        assert (await friend.call("DELETE", f"{path}/rivals/3")).refusal == (409, "not_host")
        await host.ok("DELETE", f"{path}/rivals/3")
        moved = await host.ok("POST", f"{path}/seat", {"seat": 3})
        assert (moved["seat"], moved["host"]) == (3, 3)
        await socket.read_until(lambda frame: frame.get("presence") == [False, False, False, True])
    assert (await friend.call("POST", f"{path}/seat", {"seat": 3})).refusal == (409, "seat_taken")
    invite = await anybody.get(f"/v1/invites/{view['invite']}")
    assert invite["host"] == host.username
    names = [None, friend.username, None, host.username]
    assert [who and who["username"] for who in invite["players"]] == names
    [summary] = (await host.get("/v1/me/matches"))["matches"]
    assert (summary["seat"], [who["username"] for who in summary["players"]]) == (3, names)

    async def in_the_feed():
        lines = (await asyncio.to_thread(platform.run, "feed")).stdout.splitlines()
        own = [event["data"] for event in map(json.loads, lines) if event["subject"] == view["id"]]
        return len(own) == moved["seq"] and own

    _, seated, _, removed, stood_up, sat_down = await eventually(in_the_feed)
    assert seated["player"] == removed["player"] == rival
    assert stood_up["player"] == sat_down["player"] != rival


async def test_a_seat_is_handed_over_only_after_its_time_with_no_connection(start_platform, visit):
    anybody = visit(start_platform("embedded", env={"CUARENTA_AWAY_SECONDS": 4}))
    assert (await anybody.get("/v1/limits"))["away_seconds"] == 4
    players, view = await dealt_table(anybody, ["guest"] * 4)
    seat, path = view["turn"], f"/v1/matches/{view['id']}"

    async def ask():
        return await players[seat - 1].call("POST", f"{path}/takeovers", {"seat": seat})

    assert (await ask()).refusal == (409, "not_away")
    async with players[seat].socket(view) as socket:
        await socket.read()
        await asyncio.sleep(6)
        assert (await ask()).refusal == (409, "not_away")
    assert (await ask()).refusal == (409, "not_away")

    async def is_handed_over():
        return (await ask()).status == 200

    await eventually(is_handed_over)
    assert (await players[seat - 1].get(f"{path}/players"))["players"][seat]["rival"] == "segundo"
    assert (await players[seat].get(path))["outcome"]["cause"] == "timed_out"
