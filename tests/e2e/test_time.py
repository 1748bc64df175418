"""What time does, on a platform where it all happens in seconds."""

import asyncio
import time

import pytest

from tests.support import Platform
from tests.support.api import events_in, eventually, friends, seated
from tests.support.pairs import dealt_table

HASTY = {
    "CUARENTA_RATE_LIMITS": "off",
    "CUARENTA_SEASON_LENGTH": "4 seconds",
    "CUARENTA_IDLE_SECONDS": 5,
    "CUARENTA_INVITE_SECONDS": 1,
    "CUARENTA_GUEST_MATCH_SECONDS": 1,
    "CUARENTA_HEARTBEAT_SECONDS": 1,
    "CUARENTA_SWEEP_SECONDS": 0.2,
    "CUARENTA_FIRST_FRAME_SECONDS": 2,
}


@pytest.fixture(scope="module")
def platform(mode, tmp_path_factory):
    with Platform(mode, tmp_path_factory.mktemp("hasty"), env=HASTY) as running:
        yield running


async def test_a_match_belongs_to_the_season_in_which_it_ended(anybody, platform):
    async def season_of(view):
        summaries = (await player.get("/v1/me/matches"))["matches"]
        ended = next(each["ended_at"] for each in summaries if each["id"] == view["id"])

        async def listed():
            seasons = (await anybody.get("/v1/seasons"))["seasons"]
            return [each for each in seasons if each["starts_at"] <= ended < each["ends_at"]]

        return (await eventually(listed))[0]

    async def counted(season):
        answer = await player.call("GET", f"/v1/seasons/{season['id']}/me")
        return answer.body.get("row")

    player = await anybody.account()
    first = await player.abandon(await player.start(cut=True))
    second, before = await player.start(cut=True), await season_of(first)
    await asyncio.sleep(before["ends_at"] - time.time() + 0.05)
    await player.call("POST", f"/v1/matches/{second['id']}/abandon")
    after = await season_of(second)

    assert after["starts_at"] >= before["ends_at"]
    rows = [await eventually(lambda s=season: counted(s)) for season in (before, after)]
    assert [row["played"] for row in rows] == [1, 1]
    assert (await asyncio.to_thread(platform.run, "season", "rebuild")).returncode == 0
    assert [await anybody.table(season["id"]) for season in (before, after)] == [[r] for r in rows]


async def test_a_turn_left_standing_is_abandoned_and_not_before_its_deadline(anybody):
    player, view = await seated(anybody)
    async with player.socket(view) as socket:
        frame = await socket.read_until(lambda frame: frame["view"]["status"] != "playing")
    assert time.time() >= view["deadline"]
    assert frame["events"][-1] == {
        "seq": view["seq"] + 1,
        "type": "match_abandoned",
        "seat": 0,
        "reason": "idle",
    }
    assert frame["view"]["season_points"] == 0
    [summary] = (await player.get("/v1/me/matches"))["matches"]
    assert (summary["abandoned"], summary["reason"]) == (0, "idle")
    limits = {
        "idle_seconds": 5,
        "invite_seconds": 1,
        "turn_seconds": 30,
        "reserve_seconds": 30,
        "away_seconds": 60,
    }
    assert await anybody.get("/v1/limits") == limits


async def test_a_rival_takes_over_from_an_idle_friend_at_a_table_of_four(anybody):
    (host, _, idle, _), view = await dealt_table(anybody, ["account", None, "guest", None])
    frames = await host.finish(view)
    [left] = [event for event in events_in(frames) if event["type"] == "player_left"]
    assert (left["seat"], left["reason"], frames[-1]["view"]["status"]) == (2, "idle", "finished")
    assert (await idle.finish(view))[-1]["events"][-1] == left


async def test_a_guests_match_is_deleted_and_an_accounts_is_not(anybody):
    player, guest = await anybody.account(), await anybody.guest()
    kept, unkept = [await who.abandon(await who.start(cut=True)) for who in (player, guest)]

    async def gone():
        return (await guest.call("GET", f"/v1/matches/{unkept['id']}/record")).status == 404

    await eventually(gone)
    assert (await guest.get("/v1/me/matches"))["matches"] == []
    assert (await anybody.record(kept))["abandoned"] == 0


async def test_an_unused_invite_expires(anybody):
    host, late = await anybody.account(), await anybody.guest()
    view = await host.invite()
    frames = await host.finish(view)
    assert frames[-1]["events"][-1]["reason"] == "expired"
    assert (await late.call("POST", f"/v1/invites/{view['invite']}")).status in (404, 409)


async def test_a_socket_that_says_nothing_is_closed(anybody):
    async with anybody.socket({"id": "0f"}, first=False) as socket:
        assert await socket.ending() == (["invalid_request"], 1008)


async def test_an_offer_between_guests_can_be_accepted_after_their_match_is_deleted(
    start_platform, visit
):
    brief = {
        name: HASTY[name] for name in ("CUARENTA_GUEST_MATCH_SECONDS", "CUARENTA_SWEEP_SECONDS")
    }
    anybody, offer = visit(start_platform("embedded", env=brief)), None
    while offer is None or offer.status != 200:  # On a slow machine the match may be gone first.
        host, friend, view = await friends(anybody, ("guest", "guest"), cut=True)
        await host.abandon(view)
        offer = await host.call("POST", path := f"/v1/matches/{view['id']}/rematch")

    async def gone():
        return (await friend.call("GET", f"/v1/matches/{view['id']}")).status == 404

    await eventually(gone)
    assert await friend.get(path) == {
        "offered_by": None,
        "status": "waiting",
        "offer": "theirs",
        "begun": False,
    }
    assert (await (await anybody.guest()).call("POST", path)).refusal == (404, "not_found")
    assert (await friend.ok("POST", path))["id"] == offer.body["id"]
    assert (await friend.ok("POST", path))["status"] == "cutting"
