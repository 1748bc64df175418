"""The matches on a profile are those that were public already."""

import asyncio
from urllib.parse import quote

from tests.support.api import PASSWORD, eventually


async def forfeit(leaver, other, id):
    """Both turn up, so that it is dealt, and then one leaves, unless the deal has ended it."""
    for player in (leaver, other):
        await player.get(f"/v1/matches/{id}")
    await leaver.call("POST", f"/v1/matches/{id}/abandon")
    return id


async def among_strangers(leaver, other):
    asking = (each.ok("POST", "/v1/matches", {"anyone": True}, 201) for each in (leaver, other))
    view, _ = await asyncio.gather(*asking)
    return await forfeit(leaver, other, view["id"])


async def live_in_a_tournament(one, other, listed):
    terms = {"name": "Copa", "format": "knockout", "listed": listed}
    path = f"/v1/tournaments/{(await one.ok('POST', '/v1/tournaments', terms, 201))['id']}"
    for player in (one, other):
        assert (await player.call("POST", f"{path}/entries")).status < 300
    await one.ok("POST", f"{path}/start")

    async def seated():
        return (await one.get("/v1/me/matches?status=live"))["matches"]

    return (await eventually(seated))[0]["id"]


async def test_a_profile_lists_rated_matches_and_listed_tournaments_and_no_other(
    start_platform, mode, visit
):
    anybody = visit(start_platform(mode))
    ana, beto = await anybody.account(), await anybody.account()
    path = f"/v1/players/{quote(f' {ana.username.upper()}')}/matches"
    assert await anybody.get(path) == {"matches": [], "results": []}

    await ana.abandon(await ana.start(cut=True))
    await ana.abandon(await ana.invite())  # It counts for nothing.
    rival = (await ana.get("/v1/me/matches"))["matches"][-1]["rival"]
    only_a_result = {"matches": [], "results": [{"result": "abandoned", "rival": rival}]}
    assert await anybody.get(path) == only_a_result
    for more in ({}, {"invitee": beto.username}):
        view = await ana.invite(**more)
        await beto.ok("POST", f"/v1/invites/{view['invite']}")
        await forfeit(ana, beto, view["id"])
    await among_strangers(ana, await anybody.guest())
    await forfeit(ana, beto, await live_in_a_tournament(ana, beto, listed=False))
    in_the_cup = await forfeit(beto, ana, await live_in_a_tournament(ana, beto, listed=True))
    rated = await among_strangers(ana, beto)
    await live_in_a_tournament(ana, beto, listed=True)

    async def with_the_rated_one():
        matches = (await anybody.get(path))["matches"]
        return rated in [each["id"] for each in matches] and matches

    matches = await eventually(with_the_rated_one)
    assert [each["id"] for each in matches] == [rated, in_the_cup]
    own = {each["id"]: each for each in (await ana.get("/v1/me/matches"))["matches"]}
    assert matches == [own[rated], own[in_the_cup]]
    results = [each["outcome"]["result"] for each in own.values() if each["outcome"]]
    assert (await anybody.get(path))["results"] == [
        {"result": result, "rival": None} for result in results[:5]
    ]

    await beto.ok("DELETE", "/v1/me", {"password": PASSWORD}, 204)
    assert {each["opponent"] for each in (await anybody.get(path))["matches"]} == {None}
    gone = await anybody.call("GET", f"/v1/players/{quote(beto.username)}/matches")
    assert gone.refusal == (404, "not_found")
