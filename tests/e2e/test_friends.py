"""Friend matches, and cutting the deck."""

import asyncio
import time
from hashlib import sha256

from tests.support.api import PASSWORD, events_in, friends


def dealt_from(record):
    """The first dealer and deck by the published recipe, without the rules library."""

    def digest(subject):
        return sha256(f"{record['seed']}:{record['cut']}:{subject}".encode()).digest()

    cards = [rank + suit for rank in "A234567JQK" for suit in "CDHS"]
    return digest("dealer")[0] % 2, sorted(cards, key=lambda card: digest(f"0:{card}"))


async def test_a_rival_match_deals_only_after_the_cut(anybody):
    player = await anybody.guest()
    view = await player.start(cut=True)
    path = f"/v1/matches/{view['id']}"
    assert (view["status"], view["hand"], view["to_cut"]) == ("cutting", [], [0])
    assert await player.turn(view) == view
    assert (await player.play(view, {"card": "7H"})).refusal == (409, "not_your_turn")
    for text in ("x" * 257, "\ud800", "\0", None):
        assert (await player.call("POST", f"{path}/cut", {"text": text})).body["field"] == "text"

    dealt = await player.ok("POST", f"{path}/cut", {"text": "<ñ> '\"\n🂡"})
    again = await player.call("POST", f"{path}/cut", {"text": "otra"})
    assert again.body["code"] == ("already_cut" if dealt["status"] == "playing" else "match_over")
    await player.call("POST", f"{path}/abandon")
    record = await player.record(view)
    assert (record["cut"], record["commitment"]) == ("<ñ> '\"\n🂡", view["commitment"])
    assert (record["dealer"], record["decks"][0]) == dealt_from(record)
    first = 5 if record["dealer"] == 0 else 0
    assert dealt["hand"] == record["decks"][0][first : first + 5]


async def test_friends_cut_play_to_the_end_and_score_nothing(anybody):
    host, friend, view = await friends(anybody, cut=True)
    path = f"/v1/matches/{view['id']}"
    assert (view["seat"], view["status"], view["invite"]) == (1, "cutting", None)
    assert (await friend.ok("POST", f"{path}/cut", {"text": "dos"}))["to_cut"] == [0]
    await host.ok("POST", f"{path}/cut", {"text": "uno"})
    hosts, theirs = await asyncio.gather(host.finish(view), friend.finish(view))

    assert [e["type"] for e in events_in(hosts)] == [e["type"] for e in events_in(theirs)]
    record = await anybody.record(view)
    assert record["cut"] == "uno|dos"
    assert (record["dealer"], record["decks"][0]) == dealt_from(record)
    assert (hosts[-1]["view"]["kept"], hosts[-1]["view"]["season_points"]) == (True, None)
    assert (await host.get("/v1/seasons/current/me"))["row"] is None
    assert (await friend.get("/v1/me/matches"))["matches"][0]["opponent"] == host.username


async def test_out_of_turn_is_refused_and_a_wait_ends_with_the_others_play(anybody):
    *players, view = await friends(anybody, ("guest", "guest"))
    assert not view["kept"]
    leader, dealer = players[view["turn"]], players[view["dealer"]]
    off_turn = await dealer.get(f"/v1/matches/{view['id']}")
    refused = await dealer.play(off_turn, {"card": off_turn["hand"][0]})
    assert (off_turn["legal"], refused.refusal) == ([], (409, "not_your_turn"))
    no_cut = await dealer.call("POST", f"/v1/matches/{view['id']}/cut", {"text": ""})
    assert no_cut.refusal == (409, "not_cutting")

    timed_from = view["deadline"] - (await dealer.get("/v1/limits"))["idle_seconds"]
    waiting = asyncio.create_task(dealer.turn(view))
    # On a platform that has just started, the time begins to run only at the first heartbeat.
    await asyncio.sleep(max(timed_from - time.time(), 0) + 0.3)
    assert not waiting.done()
    played = (await leader.play(await leader.turn(view))).body
    assert ((await waiting)["seq"], (await waiting)["turn"]) == (played["seq"], view["dealer"])
    assert played["deadline"] > view["deadline"]


async def test_of_several_who_open_an_invite_at_once_one_gets_the_seat(anybody):
    host = await anybody.account()
    view = await host.invite(cut=True)
    path = f"/v1/invites/{view['invite']}"
    assert view["status"] == "waiting"
    told = {"host": host.username, "open": True, "match": None, "ruleset": "temporada", "seats": 2}
    seated = {"username": host.username, "rival": None, "kind": "account"}
    assert await anybody.get(path) == told | {"players": [seated, None]}
    assert (await host.call("POST", path)).refusal == (409, "own_invite")

    guests = [await anybody.guest() for _ in range(4)]
    answers = await asyncio.gather(*(guest.call("POST", path) for guest in guests))
    winner = guests[[answer.status for answer in answers].index(200)]
    assert [a.refusal for a in answers if a.status != 200] == [(409, "invite_taken")] * 3
    retyped = f"/v1/invites/%20{view['invite'].upper()}"
    assert (await winner.ok("POST", retyped))["seat"] == 1
    assert await winner.get(path) == told | {
        "open": False,
        "match": view["id"],
        "players": [seated, {"username": None, "rival": None, "kind": "guest"}],
    }


async def test_the_host_can_cancel_an_invite(anybody):
    host, late = await anybody.account(), await anybody.guest()
    view = await host.invite()
    assert (await host.abandon(view))["kept"] is False
    answer = await late.call("POST", f"/v1/invites/{view['invite']}")
    assert answer.refusal == (409, "match_over")
    assert (await late.call("POST", "/v1/invites/nada")).refusal == (404, "not_found")


async def test_a_rematch_begins_when_both_have_asked(anybody):
    host, friend, view = await friends(anybody, cut=True)
    path = f"/v1/matches/{view['id']}/rematch"
    assert (await host.call("POST", path)).refusal == (409, "match_live")
    await host.abandon(view)
    assert await host.get(path) == {
        "offered_by": None,
        "status": None,
        "offer": None,
        "begun": False,
    }
    assert (await (await anybody.guest()).call("POST", path)).refusal == (404, "not_found")

    offer = await friend.ok("POST", path)
    assert offer == await friend.ok("POST", path)
    assert await host.get(path) == {
        "offered_by": 1,
        "status": "waiting",
        "offer": "theirs",
        "begun": False,
    }
    taken = await host.ok("POST", path)
    assert (taken["id"], taken["seat"], taken["status"]) == (offer["id"], 1, "cutting")


async def ended_friend_match(anybody, kinds=("account", "guest")):
    host, friend, view = await friends(anybody, kinds, cut=True)
    await host.abandon(view)
    return host, friend, f"/v1/matches/{view['id']}/rematch"


async def test_a_cancelled_rematch_can_be_offered_again_by_either(anybody):
    host, friend, path = await ended_friend_match(anybody)
    for who in (host, host, friend):
        offer = await who.ok("POST", path)
        assert (offer["status"], (await who.get(path))["offer"]) == ("waiting", "yours")
        await who.abandon(offer)
        cancelled = await who.get(path)
        assert (cancelled["offer"], cancelled["begun"]) == (None, False)
    both = await asyncio.gather(host.ok("POST", path), friend.ok("POST", path))
    assert both[0]["id"] == both[1]["id"] == (await host.ok("POST", path))["id"]
    assert (await host.get(path))["status"] == "cutting"
    await friend.abandon(both[1])
    left = await host.get(path)
    assert (left["status"], left["begun"]) == ("abandoned", True)


async def test_no_offer_waits_for_a_deleted_account(anybody):
    host, friend, path = await ended_friend_match(anybody, ("account", "account"))
    offer = await host.ok("POST", path)
    await friend.ok("DELETE", "/v1/me", {"password": PASSWORD}, 204)
    assert (await host.turn(offer))["status"] == "abandoned"
    assert (await host.call("POST", path)).refusal == (409, "no_rematch")
    unused, played = (await host.get("/v1/me/matches"))["matches"]
    told = [(each["opponent"], each["opponent_kind"], each["reason"]) for each in (unused, played)]
    assert told == [(None, None, "expired"), (None, "account", "left")]


async def test_cancelling_an_invite_that_was_just_taken_leaves_the_match_alone(anybody):
    host, _, view = await friends(anybody, cut=True)
    cancel = "/v1/matches/{}/abandon?only_if=waiting".format
    assert (await host.call("POST", cancel(view["id"]))).refusal == (409, "match_begun")
    [summary] = (await host.get("/v1/me/matches"))["matches"]
    assert (summary["status"], summary["opponent_kind"], summary["reason"]) == (
        "cutting",
        "guest",
        None,
    )
    assert (await host.ok("POST", cancel((await host.invite())["id"])))["status"] == "abandoned"


async def test_each_sees_whether_the_other_is_connected(anybody):
    host, friend, view = await friends(anybody)
    async with host.socket(view, presence=True) as socket:
        await socket.read()
        assert await socket.read() == {"presence": [True, False]}
        async with friend.socket(view):
            assert await socket.read() == {"presence": [True, True]}
        assert await socket.read() == {"presence": [True, False]}
