"""An account's statistics."""

import asyncio
import secrets
from collections import Counter
from urllib.parse import quote

from tests.support.api import PASSWORD, Caller, eventually, friends, seated


async def statistics(anybody, username, matches):
    async def counted():
        found = await anybody.get(f"/v1/players/{quote(username)}")
        return found["matches"] >= matches and found

    return await eventually(counted)


async def test_they_count_the_result_of_every_ended_match(anybody, platform):
    player, friend, among_friends = await friends(anybody, ("account", "account"))
    await friend.abandon(among_friends)
    await player.abandon(await player.invite())
    await player.abandon(undealt := await player.start(3, cut=True))
    await player.finish(whole := await player.start())
    await player.call("POST", f"/v1/matches/{(left := await player.start(2))['id']}/abandon")

    views = [await player.turn(view) for view in (among_friends, undealt, whole, left)]
    events = [event for view in views for event in await player.events(view)]
    own = [e for e in events if e["type"] == "award" and e["granted"] and e["seat"] == 0]
    found = await statistics(anybody, f" {player.username.upper()} ", 4)
    rivals = (await player.get("/v1/me/rivals"))["rivals"]
    assert Counter(found.pop("awards")) == Counter(award["kind"] for award in own)
    results = Counter(view["outcome"]["result"] for view in views)
    assert results["won"] >= 1 and results["abandoned"] >= 1
    assert found == {
        "username": player.username,
        "bot": False,
        "matches": 4,
        "wins": results["won"],
        "losses": results["lost"],
        "abandoned": results["abandoned"],
        "zapateros": sum(view["winner"] == 0 and view["zapatero"] for view in views),
        "rivals": rivals,
    }
    theirs = await statistics(anybody, friend.username, 1)
    assert (theirs["abandoned"], theirs["rivals"]) == (1, [])

    rebuilt = await asyncio.to_thread(platform.run, "season", "rebuild", "Statistics")
    assert rebuilt.stdout == "0 rows of the statistics mended.\n", rebuilt.stderr


async def test_a_guest_who_signs_up_keeps_the_live_match_though_not_for_the_season(anybody):
    guest, view = await seated(anybody, "guest")
    body = {"username": f"Nueva {secrets.token_hex(4)}", "password": PASSWORD}
    token = (await guest.ok("POST", "/v1/me/account", body, 201))["token"]
    player = Caller(anybody.session, anybody.url, token, body["username"])
    assert (await player.play(view)).status == 200
    last = (await player.finish(view))[-1]["view"]
    assert (last["kept"], last["counts"], last["season_points"]) == (True, False, None)
    [own, _] = (await anybody.record(view))["players"]
    assert (own["username"], own["kind"]) == (player.username, "account")
    assert (await statistics(anybody, player.username, 1))["matches"] == 1

    await player.abandon(await player.start(cut=True))
    assert (await player.row(1))["played"] == (await player.row(1))["abandoned"] == 1


async def test_a_new_account_has_zeros_and_a_deleted_or_unknown_one_has_none(anybody):
    player = await anybody.account()
    found = await statistics(anybody, player.username, 0)
    assert (found["matches"], found["awards"]["caida"], found["rivals"]) == (0, 0, [])
    await player.ok("DELETE", "/v1/me", {"password": PASSWORD}, 204)
    for name in (player.username, "x", "a\x00b", "%" * 500):
        assert (await anybody.call("GET", f"/v1/players/{quote(name)}")).refusal == (
            404,
            "not_found",
        )
