"""Playing a rival over HTTP."""

import asyncio
import json
from functools import partial
from hashlib import sha256

import pytest

from cuarenta_rivals.reviews import MOST_WAITING
from tests.support import run_cuarenta
from tests.support.api import OVER, careless, events_in, greedy, seated


async def test_a_whole_match_over_http_leaves_a_record_that_replays(anybody, platform, tmp_path):
    player, view = await seated(anybody)
    path, commitment = f"/v1/matches/{view['id']}", view["commitment"]
    assert (await anybody.call("GET", f"{path}/record")).refusal == (409, "match_live")
    while view["status"] == "playing":
        assert (await player.play(view)).body["seq"] > view["seq"]
        view = await player.turn(view)

    assert (view["status"], view["turn"], view["legal"]) == ("finished", None, [])
    assert view["scores"][view["winner"]] == 40
    points = 3 if view["winner"] == 0 else 1
    assert view["season_points"] == (await player.row(1))["points"] == points
    events = await player.events(view)
    assert [event["seq"] for event in events] == list(range(1, view["seq"] + 1))
    assert (events[0]["type"], events[-1]["type"]) == ("match_started", "match_finished")
    assert await player.events(view, after=7) == events[7:]

    record = await anybody.record(view)
    assert sha256(record["seed"].encode()).hexdigest() == commitment
    assert [seat["username"] for seat in record["players"]] == [player.username, None]
    report = await anybody.ok("POST", "/v1/replays", record)
    awards = [e for e in events if e["type"] == "award"]
    assert [(a["kind"], a["points"]) for a in report["awards"]] == [
        (a["kind"], a["points"]) for a in awards
    ]
    assert len(report["steps"]) == len(record["plays"]) + 1
    replayed = await asyncio.to_thread(run_cuarenta, "replay", platform.url + path, "--json")
    assert json.loads(replayed.stdout)["scores"] == report["scores"] == view["scores"]


async def test_the_fourteen_rivals_all_answer(anybody):
    rivals = (await anybody.get("/v1/rivals"))["rivals"]
    assert [rival["level"] for rival in rivals] == list(range(1, 15))

    async def answered(level):
        player, view = await seated(anybody, "guest", level)
        await player.play(view)
        later = await player.events(await player.turn(view))
        return any(e["type"] == "card_played" and e["seat"] == 1 for e in later)

    assert all(await asyncio.gather(*map(answered, range(1, 15))))


async def test_abandoning_earns_nothing_and_counts_as_played(anybody):
    player, view = await seated(anybody)
    left = await player.abandon(view)
    assert [left[k] for k in ("status", "abandoned", "winner", "turn")] == [
        *("abandoned", 0, None, None)
    ]
    row = await player.row(1)
    assert (row["points"], row["abandoned"], row["played"]) == (0, 1, 1)
    assert (await player.record(view))["abandoned"] == 0
    again = await player.call("POST", f"/v1/matches/{view['id']}/abandon")
    assert again.refusal == (await player.play(view)).refusal == (409, "match_over")


async def test_a_guest_plays_but_is_not_scored_and_the_record_is_theirs_alone(anybody):
    guest, view = await seated(anybody, "guest")
    last = (await guest.finish(view, careless))[-1]["view"]
    assert (last["status"], last["kept"], last["season_points"]) == ("finished", False, None)
    assert await guest.get("/v1/me") == {
        "username": None,
        "guest": True,
        "has_recovery_code": False,
        "bot": False,
    }
    assert (await guest.get("/v1/seasons/current/me"))["row"] is None
    assert (await guest.record(view))["plays"]
    path = f"/v1/matches/{view['id']}/record"
    assert (await anybody.call("GET", path)).refusal == (401, "unauthorized")
    assert (await (await anybody.guest()).call("GET", path)).refusal == (404, "not_found")


async def test_the_same_play_sent_twice_takes_effect_once(anybody):
    player, view = await seated(anybody)
    assert (await player.play(view)).status == 200
    assert (await player.play(view)).refusal == (409, "stale_seq")
    view = await player.turn(view)
    repeats = await asyncio.gather(*(player.play(view, key="uno") for _ in range(3)))
    repeats.append(await player.play(view, key="uno"))
    assert [answer.status for answer in repeats] == [200] * 4
    events = await player.events(await player.turn(view))
    assert sum(e["type"] == "card_played" and e["seat"] == 0 for e in events) == 2


async def test_a_key_repeats_a_start_and_a_refusal_for_its_own_caller_only(anybody):
    (player, view), other = await seated(anybody), await anybody.guest()
    body = {"rival": view["rival"]}
    first, second, others = [
        await who.ok("POST", "/v1/matches", body, 201, key="k") for who in (player, player, other)
    ]
    assert first["id"] == second["id"] != others["id"]

    wrong = {"card": view["hand"][0], "take": view["hand"][:1]}
    assert (await player.play(view, wrong, key="mal")).refusal == (422, "illegal_play")
    await player.abandon(view)
    assert (await player.play(view, wrong, key="mal")).refusal == (422, "illegal_play")


async def test_of_two_tabs_that_race_one_plays(anybody):
    player, view = await seated(anybody)
    plays = [view["legal"][0], view["legal"][-1]]
    answers = await asyncio.gather(*(player.play(view, play) for play in plays))
    won = [answer.status for answer in answers].index(200)
    assert answers[1 - won].refusal == (409, "stale_seq")
    assert (await player.events(view, view["seq"]))[0]["card"] == plays[won]["card"]


async def test_cards_are_read_in_any_case_and_take_may_be_left_out(anybody):
    player, view = await seated(anybody)
    card = greedy(view)["card"]  # One card at most is on the table, so each has one outcome.
    assert (await player.play(view, {"card": f" {card.lower()} "})).status == 200
    assert (await player.events(view, view["seq"]))[0]["card"] == card


async def test_bad_plays_name_their_cause_and_change_nothing(anybody):
    player, view = await seated(anybody)
    path, good = f"/v1/matches/{view['id']}", greedy(view) | {"seq": view["seq"]}
    unheld = next(c for c in ("AC", "AD", "AH", "AS", "2C", "2D") if c not in view["hand"])
    for change, expected, field in [
        ({"card": unheld}, (422, "illegal_play"), None),
        ({"take": [good["card"]]}, (422, "illegal_play"), None),
        ({"card": unheld, "seq": 0}, (409, "stale_seq"), None),
        ({"card": "8H"}, (422, "invalid_request"), "card"),
        ({"card": "\ud800"}, (422, "invalid_request"), "card"),
        ({"take": "7H"}, (422, "invalid_request"), "take"),
        ({"take": [7]}, (422, "invalid_request"), "take"),
        ({"seq": None}, (422, "invalid_request"), "seq"),
        ({"seq": True}, (422, "invalid_request"), "seq"),
        ({"seq": 10**30}, (422, "invalid_request"), "seq"),
    ]:
        answer = await player.call("POST", f"{path}/plays", good | change)
        assert (answer.refusal, answer.body.get("field")) == (expected, field), change
    for data in (b"", b"{", b"\xff\xfe\xfd", b"[]", b"1" * 5000):
        answer = await player.call("POST", f"{path}/plays", data=data)
        assert (answer.refusal, answer.body["field"]) == ((422, "invalid_request"), "body")
    assert await player.get(path) == view


@pytest.mark.parametrize(
    ("method", "path", "body", "refusal", "field"),
    [
        ("POST", "/v1/matches", {}, (422, "invalid_request"), "rival"),
        ("POST", "/v1/matches", {"rival": "nadie"}, (422, "invalid_request"), "rival"),
        ("POST", "/v1/matches", {"rival": "x", "friend": True}, (422, "invalid_request"), "rival"),
        ("POST", "/v1/matches", {"friend": True, "cut": 2}, (422, "invalid_request"), "cut"),
        ("POST", "/v1/matches/0f/abandon", None, (404, "not_found"), None),
        ("GET", "/v1/matches/%00", None, (404, "not_found"), None),
        ("GET", "/v1/matches/0f?wait=x", None, (422, "invalid_request"), "wait"),
        ("GET", "/v1/matches/0f/events?after=-1", None, (422, "invalid_request"), "after"),
        ("GET", "/v1/me/matches?cursor=%00", None, (422, "invalid_request"), "cursor"),
        ("GET", "/v1/seasons/current/standings?limit=101", None, (422, "invalid_request"), "limit"),
        ("GET", "/v1/seasons/1999-01/standings", None, (404, "not_found"), None),
        ("POST", "/v1/replays", {"format": 1}, (422, "bad_record"), None),
        ("GET", "/v1/nothing", None, (404, "not_found"), None),
        ("GET", "/metrics", None, (404, "not_found"), None),
        ("PUT", "/v1/rivals", None, (405, "method_not_allowed"), None),
    ],
)
async def test_a_bad_request_gets_its_problem(anybody, method, path, body, refusal, field):
    guest = await anybody.guest()
    answer = await guest.call(method, path, body)
    assert (answer.refusal, answer.body.get("field")) == (refusal, field)
    assert (await guest.get("/v1/me/matches"))["matches"] == []


async def test_history_pages_newest_first_and_tallies_each_rival(anybody):
    player, first = await seated(anybody)
    ended = (await player.finish(first))[-1]["view"]
    later = [await player.invite() for _ in range(3)]
    page = await player.get("/v1/me/matches?limit=3")
    rest = await player.get(f"/v1/me/matches?limit=3&cursor={page['next']}")
    assert [m["id"] for m in page["matches"]] == [m["id"] for m in reversed(later)]
    assert ([m["scores"] for m in rest["matches"]], rest["next"]) == ([ended["scores"]], None)
    assert (await player.get("/v1/me/matches?status=ended")) == rest
    assert (await player.get("/v1/me/matches?status=live"))["matches"] == page["matches"]
    won = int(ended["winner"] == 0)
    assert (await player.get("/v1/me/rivals"))["rivals"] == [
        {"id": first["rival"], "wins": won, "losses": 1 - won, "abandoned": 0}
    ]


async def test_the_coach_reviews_an_ended_match_only(anybody):
    player, view = await seated(anybody)
    path = f"/v1/matches/{view['id']}/review"
    assert (await player.call("GET", path)).refusal == (409, "match_live")
    frames = await player.finish(view, careless)
    assert frames[-1]["view"]["status"] in OVER
    seats = [e["seat"] for e in events_in(frames) if e["type"] == "card_played"]

    # On a new machine the engine is still being compiled, and the answer is 503 until then.
    while (answer := await player.call("GET", path)).status == 503:
        await asyncio.sleep(1)
    plays = answer.body["plays"]
    assert [play["play"] for play in plays] == [n for n, seat in enumerate(seats) if seat == 0]
    assert all(0 <= play["chance"] <= 1 and 0 <= play["loss"] <= 1 for play in plays)
    steps = (await anybody.ok("POST", "/v1/replays", await player.record(view)))["steps"]
    assert all(play["best"] in steps[play["play"]]["legal"] for play in plays)
    assert (await (await anybody.guest()).call("GET", path)).refusal == (404, "not_found")


async def test_one_players_burst_of_reviews_does_not_fill_the_coachs_queue(anybody):
    async def review_of_a_new_match():
        player, view = await seated(anybody, "guest")
        await player.finish(view, careless)
        return partial(player.call, "GET", f"/v1/matches/{view['id']}/review")

    first, second = await review_of_a_new_match(), await review_of_a_new_match()
    while (await first()).status == 503:  # The engine is being compiled.
        await asyncio.sleep(1)
    answers = await asyncio.gather(*(second() for _ in range(MOST_WAITING + 10)))
    assert {answer.status for answer in answers} == {200}
