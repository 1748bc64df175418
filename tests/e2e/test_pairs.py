"""The ruleset quito, at tables of two and four."""

import asyncio
from collections import Counter
from hashlib import sha256

import pytest

from cuarenta_match.domain.seating import STAND_IN
from tests.support.api import PASSWORD, events_in, eventually
from tests.support.pairs import QUITO, dealt_table, finish_together, open_table, sit

FRIENDS = ["friend"] * 3


async def statistics_of(player, matches):
    async def counted():
        found = await player.get(f"/v1/players/{player.username}")
        return found["matches"] == matches and found

    return await eventually(counted)


def awards_of(seat, events):
    return Counter(e["kind"] for e in events if e.get("granted") and e["seat"] == seat)


async def test_four_friends_pick_seats_cut_and_play_to_the_end(anybody):
    host, *guests = [await anybody.account(), *[await anybody.guest() for _ in range(3)]]
    view = await open_table(host, FRIENDS, cut=True)
    path, invite = f"/v1/matches/{view['id']}", f"/v1/invites/{view['invite']}"
    assert (view["ruleset"], view["held"], view["to_cut"]) == ("quito", [0] * 4, [0, 1, 2, 3])

    assert (await guests[1].call("POST", invite)).refusal == (409, "other_ruleset")
    taps = await asyncio.gather(sit(guests[1], view, seat=2), sit(guests[1], view, seat=2))
    assert [(tap.body["seat"], tap.body["invite"]) for tap in taps] == [(2, view["invite"])] * 2
    assert (await sit(guests[0], view, seat=2)).refusal == (409, "seat_taken")
    told = await anybody.get(invite)
    assert (told["ruleset"], told["seats"], told["open"]) == ("quito", 4, True)
    assert [who and who["kind"] for who in told["players"]] == ["account", None, "guest", None]
    assert [(await sit(guests[n], view)).body["seat"] for n in (0, 2)] == [1, 3]
    assert (await sit(await anybody.guest(), view)).refusal == (409, "invite_taken")

    players = [host, *guests]
    for seat in (3, 0, 2, 1):
        assert (await host.get(path))["status"] == "cutting"
        await players[seat].ok("POST", f"{path}/cut", {"text": f"c{seat}"})
    frames = await finish_together(players, view)

    record, last = await anybody.record(view), frames[0][-1]["view"]
    assert (record["ruleset"], record["seats"], record["cut"]) == ("quito", 4, "c0|c1|c2|c3")
    dealer = sha256(f"{record['seed']}:{record['cut']}:dealer".encode()).digest()[0] % 4
    assert record["dealer"] == dealer
    for place in range(4):
        dealt = next(e for e in events_in(frames[(dealer + 1 + place) % 4]) if "hand" in e)
        assert dealt["hand"] == record["decks"][0][5 * place : 5 * place + 5]
    replayed = await anybody.ok("POST", "/v1/replays", record)
    assert (replayed["scores"], replayed["winner"]) == (last["scores"], last["winner"])
    assert (last["scores"][last["winner"]], last["tally"][last["winner"]]) == (40, 1)

    counted = await statistics_of(host, 1)
    assert (counted["wins"], counted["rivals"]) == (int(last["winner"] == 0), [])
    assert +Counter(counted["awards"]) == awards_of(0, events_in(frames[0]))


@pytest.mark.parametrize("seats", [2, 4])
async def test_a_match_with_rivals_scores_nothing_and_its_rematch_keeps_the_tally(anybody, seats):
    player, rival = await anybody.account(), await anybody.rival()
    view, wins = await open_table(player, [rival] * (seats - 1)), [0, 0]
    for _ in range(2):
        assert (view["seat"], len(view["held"]), view["counts"]) == (0, seats, False)
        assert view["rival"] == (rival if seats == 2 else None)
        last = (await player.finish(view))[-1]["view"]
        wins[last["winner"]] += 1
        assert (last["tally"], last["season_points"]) == (wins, None)
        view = await player.ok("POST", f"/v1/matches/{view['id']}/rematch")
    await player.call("POST", f"/v1/matches/{view['id']}/abandon")

    summary = (await player.get("/v1/me/matches"))["matches"][-1]
    assert (summary["ruleset"], summary["seats"]) == ("quito", seats)
    names = [who["username"] or who["rival"] for who in summary["players"] or ()]
    assert names == ([player.username, rival, rival, rival] if seats == 4 else [])
    await statistics_of(player, 3)
    await player.call("POST", f"/v1/matches/{(await player.start())['id']}/abandon")
    assert (await player.row(1))["played"] == 1


async def test_the_host_gives_free_seats_to_rivals_and_so_begins(anybody):
    host, friend, rival = await anybody.guest(), await anybody.guest(), await anybody.rival()
    view = await open_table(host, FRIENDS)
    path, body = f"/v1/matches/{view['id']}/rivals", {"rival": f" {rival.upper()}"}
    await sit(friend, view, seat=2)
    assert (await friend.call("POST", path, body)).refusal == (409, "not_host")
    assert (await host.call("POST", path, body | {"seat": 2})).refusal == (409, "seat_taken")
    assert (await host.call("POST", path, {"rival": "nadie"})).body["field"] == "rival"
    assert (await host.ok("POST", path, body | {"seat": 3}))["status"] == "waiting"
    assert (await host.ok("POST", path, body))["dealer"] is not None
    assert (await host.call("POST", path, body)).body["code"] in ("match_begun", "match_over")
    players = (await friend.get(f"/v1/matches/{view['id']}/players"))["players"]
    assert [who["rival"] for who in players] == [None, rival, None, rival]

    season = await host.invite()
    refused = await host.call("POST", f"/v1/matches/{season['id']}/rivals", body)
    assert refused.refusal == (await sit(friend, season)).refusal == (409, "other_ruleset")


async def test_a_friend_who_leaves_before_the_start_frees_the_seat(anybody):
    host, friend = await anybody.guest(), await anybody.account()
    view = await open_table(host, FRIENDS, cut=True)
    await sit(friend, view)
    await friend.ok("POST", f"/v1/matches/{view['id']}/cut", {"text": "mío"})
    assert (await friend.abandon(view))["status"] == "abandoned"
    assert (await friend.get("/v1/me/matches"))["matches"] == []
    assert (await host.get(f"/v1/matches/{view['id']}"))["to_cut"] == [0, 1, 2, 3]

    back = (await sit(friend, view, seat=3)).body
    assert (back["seat"], back["status"]) == (3, "waiting")
    await host.abandon(view)
    cancelled = await friend.turn(view)
    assert (cancelled["status"], cancelled["abandoned"]) == ("abandoned", 0)


async def test_a_rival_takes_over_from_one_who_leaves_and_the_other_finishes(anybody):
    (host, _, leaver, _), view = await dealt_table(anybody, ["guest", None, "account", None])
    path = f"/v1/matches/{view['id']}"
    hosts = asyncio.create_task(host.finish(view))
    await leaver.play(await leaver.turn(view))
    before = await leaver.turn(view)
    left = await leaver.abandon(view)
    frames = await hosts

    [told] = [event for event in events_in(frames) if event["type"] == "player_left"]
    assert (told["seat"], told["reason"], told["rival"]) == (2, "left", STAND_IN)
    assert frames[-1]["view"]["status"] == "finished"
    assert (left["status"], left["abandoned"], left["seq"]) == ("abandoned", 2, told["seq"])
    seen = await leaver.events(view)
    assert (await leaver.get(path), seen[-1]) == (left, told)
    assert (await leaver.play(before)).refusal == (409, "match_over")
    assert (await leaver.call("POST", f"{path}/rematch")).refusal == (409, "no_rematch")

    plays = sum(event["type"] == "card_played" for event in seen)
    took_over = (await anybody.record(view))["players"][2]
    assert took_over == {
        "username": None,
        "rival": STAND_IN,
        "kind": "rival",
        "took_over_from": {"username": leaver.username, "kind": "account", "play": plays},
    }
    assert [each["play"] for each in (await leaver.get(f"{path}/review"))["plays"]] == [plays - 4]
    [summary] = (await leaver.get("/v1/me/matches"))["matches"]
    assert (summary["status"], summary["winner"]) == ("abandoned", None)
    assert (summary["reason"], summary["scores"]) == ("left", left["scores"])
    counted = await statistics_of(leaver, 1)
    assert (counted["abandoned"], counted["wins"], counted["losses"]) == (1, 0, 0)
    assert +Counter(counted["awards"]) == awards_of(2, seen)


async def test_the_match_is_abandoned_when_its_last_person_leaves(anybody):
    (host, friend, *_), view = await dealt_table(anybody, ["account", "guest", None, None])
    await host.ok("DELETE", "/v1/me", {"password": PASSWORD}, 204)
    assert (await friend.turn(view))["status"] == "playing"
    assert (await friend.abandon(view))["abandoned"] == 1
    record = await friend.record(view)
    assert (record["abandoned"], record["players"][0]["took_over_from"]["username"]) == (1, None)
    # The side that won by that forfeit is all rivals now, and they inherit no tally.
    path = f"/v1/matches/{view['id']}"
    assert (await friend.get(path))["tally"] == [1, 0]
    assert (await friend.ok("POST", f"{path}/rematch"))["tally"] == [0, 0]


async def test_a_rematch_holds_each_seat_for_whoever_had_it(anybody):
    players, view = await dealt_table(anybody, ["guest", "guest", None, "guest"])
    host, second, _, fourth = players
    last = (await finish_together(players, view))[0][-1]["view"]
    path = f"/v1/matches/{view['id']}/rematch"

    offer = await fourth.ok("POST", path)
    assert (offer["seat"], offer["host"], offer["tally"]) == (3, 3, last["tally"])
    told = {"offered_by": 3, "status": "waiting", "offer": "theirs", "begun": False}
    assert await host.get(path) == told
    seats = (await fourth.get(f"/v1/matches/{offer['id']}/players"))["players"]
    assert [who.get("held_for") for who in seats] == [{"username": None}] * 2 + [None] * 2
    for _ in range(2):  # One who changes their mind can come back.
        await host.abandon(await host.ok("POST", path))
    taps = await asyncio.gather(host.ok("POST", path), host.ok("POST", path))
    assert [(tap["id"], tap["seat"]) for tap in taps] == [(offer["id"], 0)] * 2
    assert (await host.get(path))["offer"] == "yours"

    await fourth.abandon(offer)
    both = await asyncio.gather(host.ok("POST", path), fourth.ok("POST", path))
    assert both[0]["id"] == both[1]["id"] != offer["id"]
    rivals = f"/v1/matches/{both[0]['id']}/rivals"
    await players[both[0]["host"]].ok("POST", rivals, {"rival": await host.rival()})
    assert (await second.call("POST", path)).refusal == (409, "no_rematch")
    assert (await second.get(path)).items() >= {"begun": True, "left_out": True}.items()
    assert "left_out" not in await host.get(path)


async def test_the_rival_that_takes_over_is_on_the_roster(anybody):
    assert STAND_IN in [rival["id"] for rival in (await anybody.get("/v1/rivals"))["rivals"]]


async def test_presence_has_an_entry_for_each_seat(anybody):
    (host, _, _, friend), view = await dealt_table(anybody, ["guest", None, None, "guest"])
    async with friend.socket(view), host.socket(view, presence=True) as socket:
        await socket.read_until(lambda frame: frame.get("presence") == [True, False, False, True])


async def test_an_unknown_ruleset_or_number_of_seats_is_named(anybody):
    player, rival = await anybody.guest(), await anybody.rival()
    for body, field, named in [
        ({"rival": rival, "ruleset": "cuenca"}, "ruleset", "'cuenca'"),
        ({**QUITO, "others": ["friend"] * 2}, "others", "not 3"),
        ({**QUITO, "others": []}, "others", "not 1"),
        ({"others": FRIENDS}, "others", "temporada is played with 2 seats, not 4"),
        ({"friend": True, "seats": 4}, "seats", "not 4"),
        ({**QUITO, "others": FRIENDS, "seats": 2}, "seats", "not 2"),
        ({**QUITO, "others": ["friend", "nadie", rival]}, "others", "/v1/rivals"),
        ({**QUITO, "others": FRIENDS, "friend": True}, "rival", "one of"),
    ]:
        answer = await player.call("POST", "/v1/matches", body)
        assert (answer.refusal, answer.body["field"]) == ((422, "invalid_request"), field), body
        assert named in answer.body["detail"]
    assert (await player.get("/v1/me/matches"))["matches"] == []

    view = await player.invite(ruleset=" Quito ")
    assert (await sit(await anybody.guest(), view, seat=2)).body["field"] == "seat"
    assert len((await player.invite(ruleset="quito", seats=4))["held"]) == 4
