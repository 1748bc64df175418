"""Challenges: invites for one account."""

import asyncio
import json
import unicodedata
from collections import Counter

from tests.support.api import PASSWORD, events_in, eventually


def challenge(host, invitee, key=None, **more):
    body = {"friend": True, "invitee": getattr(invitee, "username", invitee), **more}
    return host.call("POST", "/v1/matches", body, key=key)


async def invites(player):
    return (await player.get("/v1/me/invites"))["invites"]


async def decline(player, view):
    await player.ok("POST", f"/v1/invites/{view['invite']}/decline", status=204)


async def accounts(anybody, count):
    return [await anybody.account() for _ in range(count)]


async def test_only_the_invitee_hears_of_a_challenge_and_can_take_it(anybody):
    host, friend, other = await accounts(anybody, 3)
    typed = unicodedata.normalize("NFD", f"  {friend.username.upper().replace(' ', '   ')} ")
    view = await host.invite(invitee=typed, ruleset="quito")
    path, match = f"/v1/invites/{view['invite']}", f"/v1/matches/{view['id']}"
    listed = {"code": view["invite"], "host": host.username, "ruleset": "quito"}
    assert [await invites(each) for each in (friend, host, other)] == [[listed], [], []]

    for stranger in (other, await anybody.guest()):
        for route, body in ((path, None), (path, {"seat": 1}), (f"{path}/decline", None)):
            assert (await stranger.call("POST", route, body)).refusal == (403, "not_invited")
    assert (await host.call("POST", path)).refusal == (409, "own_invite")
    told = [await each.get(path) for each in (host, friend, other, anybody)]
    assert [each.get("invitee") for each in told] == [friend.username, friend.username, None, None]
    assert all(each["challenge"] for each in told)
    own_id = (await friend.get("/v1/me/export"))["account"]["id"]
    public = [await anybody.get(f"{match}/public{part}") for part in ("", "/players")]
    assert own_id not in json.dumps(public)
    assert [each["username"] for each in public[1]["players"]] == [host.username, None]

    assert (await friend.ok("POST", path, {"ruleset": "quito"}))["seat"] == 1
    assert await invites(friend) == []
    assert (await friend.call("POST", f"{path}/decline")).refusal == (409, "match_begun")
    assert (await other.call("POST", path)).refusal == (403, "not_invited")

    await host.call("POST", f"{match}/abandon")
    await friend.ok("POST", f"{match}/rematch")
    assert await invites(host) == []
    assert (await host.ok("POST", f"{match}/rematch"))["status"] != "waiting"


async def test_a_challenge_that_cannot_be_made_says_why(anybody):
    host, friend, gone = await accounts(anybody, 3)
    await gone.ok("DELETE", "/v1/me", {"password": PASSWORD}, 204)
    for name in (gone.username, "nadie de nadie", "Panchito", "", "<b>"):
        assert (await challenge(host, name)).refusal == (404, "not_found")
    for wrong in (
        await challenge(host, host.username.upper()),
        await challenge(host, 7),
        await challenge(host, "x" * 300),
        await challenge(host, friend, ruleset="quito", seats=4),
        await challenge(host, friend, friend=False, anyone=True),
        await challenge(host, friend, friend=False, rival="panchito"),
    ):
        assert (wrong.status, wrong.body["field"]) == (422, "invitee")
    assert (await host.get("/v1/me/matches"))["matches"] == []

    await friend.ok("POST", "/v1/me/bot", {"password": PASSWORD}, 204)
    assert (await challenge(host, friend)).status == 201


async def test_the_host_is_told_of_a_decline_and_must_then_wait(anybody):
    host, friend = await accounts(anybody, 2)
    view = await host.invite(invitee=friend.username)
    async with host.socket(view) as socket:
        await socket.read()
        await asyncio.gather(decline(friend, view), decline(friend, view))
        last = await socket.read()
    assert [each["type"] for each in events_in([last])] == ["invite_declined", "match_abandoned"]
    assert last["view"]["declined"]
    assert last["view"]["outcome"] == {"cause": "cancelled", "winner": None, "result": "none"}
    [summary] = (await host.get("/v1/me/matches"))["matches"]
    assert (summary["declined"], summary["opponent"]) == (True, friend.username)

    assert (await challenge(host, friend)).refusal == (409, "challenge_declined")
    assert await invites(friend) == []
    assert (await friend.call("POST", f"/v1/invites/{view['invite']}")).refusal[1] == "match_over"

    # A change of heart ends the wait.
    await host.ok("POST", f"/v1/invites/{(await friend.invite(invitee=host.username))['invite']}")
    assert (await challenge(host, friend)).status == 201


async def test_repeats_and_cancelling_cannot_flood_but_friends_may_play_all_day(anybody):
    host, friend = await accounts(anybody, 2)
    for _ in range(5):
        view = await host.invite(invitee=friend.username)
        await friend.ok("POST", f"/v1/invites/{view['invite']}")
    for _ in range(3):
        view = await host.invite(invitee=friend.username)
        assert (await challenge(host, friend)).refusal == (409, "already_challenged")
        assert (await challenge(friend, host)).refusal == (409, "challenged_by_them")
        await host.abandon(view)
        assert await invites(friend) == []
    assert (await challenge(host, friend)).refusal == (409, "too_many_challenges")


async def test_a_flood_of_guests_shuts_out_no_account_and_nobody_who_has_played_there(anybody):
    host, friend = await accounts(anybody, 2)
    known, *guests = [await anybody.guest() for _ in range(7)]
    view = await friend.invite(cut=True)
    await known.ok("POST", f"/v1/invites/{view['invite']}")
    await known.abandon(view)
    answers = await asyncio.gather(*(challenge(each, friend) for each in guests))
    codes = Counter(each.body.get("code") for each in answers)
    assert codes == {None: 3, "invitee_busy": 3}
    assert [(await challenge(each, friend)).status for each in (host, known)] == [201, 201]
    hosts = [each["host"] for each in await invites(friend)]
    assert hosts == [None, None, None, host.username, None]


async def test_a_retry_is_no_second_challenge(anybody):
    host, friend, other = await accounts(anybody, 3)
    answers = await asyncio.gather(*(challenge(host, friend, key="k") for _ in range(5)))
    assert {(each.status, each.body["id"]) for each in answers} == {(201, answers[0].body["id"])}
    assert len(await invites(friend)) == 1
    await decline(friend, answers[0].body)
    for invitee in (friend, other):
        again = await challenge(host, invitee, key="k")
        assert (again.status, again.body["id"]) == (201, answers[0].body["id"])
        assert await invites(invitee) == []


async def test_turning_challenges_off_declines_those_that_wait(anybody):
    host, friend, other = await accounts(anybody, 3)
    view = await host.invite(invitee=friend.username)
    await friend.ok("PUT", "/v1/me/challenges", {"enabled": False}, 204)
    assert await friend.get("/v1/me/challenges") == {"enabled": False}
    assert await invites(friend) == []
    assert (await host.get(f"/v1/matches/{view['id']}"))["declined"]
    assert (await challenge(other, friend)).refusal == (403, "challenges_off")
    await friend.ok("PUT", "/v1/me/challenges", {"enabled": True}, 204)
    assert (await challenge(other, friend)).status == 201
    refused = await (await anybody.guest()).call("PUT", "/v1/me/challenges", {"enabled": False})
    assert refused.refusal == (403, "account_required")


async def test_challenges_are_exported_and_end_with_either_account(platform, anybody):
    host, friend, banned, other = await accounts(anybody, 4)
    for each in (host, banned):
        await each.invite(invitee=friend.username)
    view = await other.invite(invitee=friend.username)

    async def exported(player):
        rows = (await player.get("/v1/me/export"))["challenges"]
        return [(each["host"], each["invitee"]) for each in rows]

    assert await exported(host) == [(host.username, friend.username)]
    await host.ok("DELETE", "/v1/me", {"password": PASSWORD}, 204)
    assert (
        await asyncio.to_thread(platform.run, "accounts", "ban", banned.username)
    ).returncode == 0
    assert [each["host"] for each in await invites(friend)] == [other.username]
    assert [host for host, _ in await exported(friend)] == [None, None, other.username]
    assert (await challenge(other, banned)).refusal == (404, "not_found")

    await friend.ok("DELETE", "/v1/me", {"password": PASSWORD}, 204)
    assert (await other.get(f"/v1/matches/{view['id']}"))["outcome"]["cause"] == "expired"
    assert await exported(other) == []


async def test_what_match_refuses_or_lets_expire_is_in_no_list(start_platform, visit):
    env = {"CUARENTA_INVITE_SECONDS": 1, "CUARENTA_MAX_MATCHES_PER_PLAYER": 1}
    platform = start_platform("embedded", env=env | {"CUARENTA_SWEEP_SECONDS": 0.2})
    host, friend = await accounts(visit(platform), 2)
    busy = await host.start(cut=True)
    for _ in range(4):
        assert (await challenge(host, friend)).refusal == (409, "too_many_matches")
    await host.abandon(busy)
    view = await host.invite(invitee=friend.username)

    async def has_expired():
        return (await host.get(f"/v1/matches/{view['id']}"))["outcome"]

    assert (await eventually(has_expired))["cause"] == "expired"
    assert await invites(friend) == []


async def test_in_maintenance_a_challenge_can_only_be_declined(start_platform, visit):
    platform = start_platform("embedded")
    host, friend, other = await accounts(visit(platform), 3)
    view = await host.invite(invitee=friend.username)
    assert platform.run("notice", "Un rato", "--no-new-matches").returncode == 0
    await eventually(lambda: is_closed(host))
    assert (await challenge(other, friend)).refusal == (503, "maintenance")
    assert (await friend.call("POST", f"/v1/invites/{view['invite']}")).status == 503
    assert len(await invites(friend)) == 1
    await decline(friend, view)


async def is_closed(player):
    return not (await player.get("/v1/notice"))["new_matches"]


async def test_two_gateways_let_one_challenge_through_between_two_accounts(start_platform, visit):
    platform = start_platform("cluster", replicas=2)
    one, other = await accounts(visit(platform), 2)
    ways = [(a.at(url), b) for url in platform.urls for a, b in ((one, other), (other, one))]
    answers = await asyncio.gather(*(challenge(*each) for each in ways * 5))
    assert Counter(each.status for each in answers) == {201: 1, 409: 19}
    assert len(await invites(one) + await invites(other)) == 1
