"""Playing with anybody: the queue, the turn's clock and the ratings."""

import asyncio
from collections import Counter
from functools import partial
from urllib.parse import quote

import aiohttp
import pytest

from tests.support import Platform
from tests.support.api import OVER, PASSWORD, events_in, eventually
from tests.support.meeting import Tournament, ask_for_anyone, strangers, turn_up, watching

PAIRS = {"ruleset": "quito", "seats": 4}
SETTINGS = {"CUARENTA_RATE_LIMITS": "off", "CUARENTA_PAIRING_SECONDS": 0.5}


@pytest.fixture(scope="module")
def platform(mode, tmp_path_factory):
    """Its own, since all who ask on a platform share one queue."""
    replicas = 2 if mode == "cluster" else 1
    with Platform(mode, tmp_path_factory.mktemp("strangers"), replicas, SETTINGS) as running:
        yield running


async def status_of(anybody, view):
    """As a spectator, whose reads keep no seat."""
    return (await anybody.get(f"/v1/matches/{view['id']}/public"))["view"]["status"]


async def until_over(anybody, view):
    async def is_over():
        return await status_of(anybody, view) in OVER

    await eventually(is_over)


async def ratings_of(player, played):
    async def rated():
        found = (await player.get(f"/v1/players/{quote(player.username)}/ratings"))["ratings"]
        return found and found[0]["played"] >= played and found

    return await eventually(rated)


@pytest.mark.parametrize("game", [{}, PAIRS], ids=["two", "four"])
async def test_of_many_who_ask_twice_on_any_gateway_each_is_seated_once(anybody, platform, game):
    seats, guests = game.get("seats", 2), [await anybody.guest() for _ in range(25)]
    urls = [platform.urls[0], platform.urls[-1]]

    async def ask(who):
        """A twin without the key, once its player was dealt in, would ask for another match."""
        answer = await who.call("POST", "/v1/matches", {"anyone": True, **game}, key="same")
        # On a starved disk so many at once may be told to ask again, which a client does.
        assert answer.status in (201, 503), answer
        return answer.status == 201 and answer.body

    asks = [eventually(partial(ask, who.at(url))) for who in guests for url in urls]
    views = await asyncio.gather(*asks)
    places = [(view["id"], view["seat"]) for view in views]
    assert places[::2] == places[1::2] and len(set(places)) == len(guests)
    assert Counter(Counter(id for id, _ in places[::2]).values()) == {seats: 24 // seats, 1: 1}
    for guest, view in zip(guests, views[::2], strict=True):
        assert [m["strangers"] for m in (await guest.get("/v1/me/matches"))["matches"]] == [True]
        await guest.call("POST", f"/v1/matches/{view['id']}/abandon")


async def test_nobody_is_seated_with_themselves_or_at_another_game(anybody):
    first, second, other = [await anybody.account() for _ in range(3)]
    waiting = await ask_for_anyone(first)
    assert (waiting["status"], waiting["invite"], waiting["counts"]) == ("waiting", None, False)
    assert await ask_for_anyone(first) == waiting
    elsewhere = await ask_for_anyone(other, ruleset="quito")
    assert (await ask_for_anyone(second))["id"] == waiting["id"] != elsewhere["id"]
    assert (await turn_up([first, second], waiting))["status"] != "waiting"
    await other.abandon(elsewhere)
    await first.call("POST", f"/v1/matches/{waiting['id']}/abandon")


async def test_a_seat_goes_with_its_last_socket(anybody, platform):
    gone, late = await anybody.guest(), await anybody.guest()
    view = await ask_for_anyone(gone)
    async with gone.at(platform.urls[-1]).socket(view) as other_tab:
        await other_tab.read()
        await asyncio.sleep(0.5)
        async with gone.socket(view) as socket:
            await socket.read()
        await asyncio.sleep(0.5)
        assert await status_of(anybody, view) == "waiting"
    await until_over(anybody, view)
    assert (await late.abandon(await ask_for_anyone(late)))["id"] != view["id"]


async def test_one_who_hangs_up_before_the_answer_is_not_seated(embedded, visit):
    anybody = visit(embedded)  # Its longer wait for others leaves time to hang up.
    gone, late = await anybody.guest(), await anybody.guest()
    with pytest.raises(TimeoutError):
        await gone.session.post(
            f"{gone.url}/v1/matches",
            json={"anyone": True},
            headers={"Authorization": f"Bearer {gone.token}"},
            timeout=aiohttp.ClientTimeout(total=0.2),
        )
    view = await ask_for_anyone(late)
    assert view["status"] == "waiting"
    assert (await gone.get("/v1/me/matches"))["matches"] == []
    await late.abandon(view)


async def test_a_table_of_four_outlasts_its_first_player_and_any_leaver_then_ends_it(anybody):
    first, *others = [await anybody.guest() for _ in range(5)]
    view = await ask_for_anyone(first, **PAIRS)
    await ask_for_anyone(others[0], **PAIRS)
    rival = {"rival": await anybody.rival()}
    assert (await first.call("POST", f"/v1/matches/{view['id']}/rivals", rival)).status == 409
    await first.abandon(view)
    views = await asyncio.gather(*(ask_for_anyone(each, **PAIRS) for each in others[1:]))
    assert sorted((v["id"], v["seat"]) for v in views) == [(view["id"], n) for n in (0, 2, 3)]
    await turn_up(others, view)
    await others[0].call("POST", f"/v1/matches/{view['id']}/abandon")
    assert await status_of(anybody, view) in OVER


async def test_a_win_raises_a_rating_and_leaving_lowers_one(anybody, platform):
    (leaver, winner), view = await strangers(anybody)
    assert (await leaver.abandon(view))["winner"] is None
    [lost], [won] = await ratings_of(leaver, 1), await ratings_of(winner, 1)
    assert lost["rating"] < 1500 < won["rating"] and won["provisional"] and won["seats"] == 2
    [point] = won["history"]
    assert (point["match"], point["rating"], point["won"]) == (view["id"], won["rating"], True)
    assert point["change"] == won["rating"] - 1500 and won["rank"] < lost["rank"]

    four, view = await strangers(anybody, ["account"] * 4, **PAIRS)
    last = (await asyncio.gather(*(each.finish(view) for each in four)))[0][-1]["view"]
    in_pairs = [(await ratings_of(each, 1))[0] for each in four]
    assert [r["rating"] > 1500 for r in in_pairs] == [n % 2 == last["winner"] for n in range(4)]
    assert (await four[0].get("/v1/seasons/current/me"))["row"] is None

    async def table(seats):
        rows, cursor = [], ""
        while cursor is not None:
            page = await anybody.get(f"/v1/ratings?seats={seats}&limit=1&cursor={cursor}")
            rows, cursor = rows + page["rows"], page["next"]
        assert rows == sorted(rows, key=lambda row: -row["rating"])
        return {row["username"]: row["rating"] for row in rows}

    assert (await table(4)).keys() & {each.username for each in (*four, winner)} == {
        each.username for each in four
    }
    await leaver.ok("DELETE", "/v1/me", {"password": PASSWORD}, 204)
    rebuilt = await asyncio.to_thread(platform.run, "season", "rebuild", "ratings")
    assert rebuilt.stdout == "0 rows of the ratings mended.\n", rebuilt.stderr
    assert (
        leaver.username not in (left := await table(2)) and left[winner.username] == won["rating"]
    )


@pytest.mark.parametrize(
    ("more", "field"),
    [({"seats": 4}, "seats"), ({"cut": True}, "cut"), ({"friend": True}, "rival")],
)
async def test_what_strangers_cannot_play_is_named(anybody, more, field):
    answer = await (await anybody.guest()).call("POST", "/v1/matches", {"anyone": True, **more})
    assert (answer.status, answer.body["field"]) == (422, field)


async def test_time_runs_out_on_a_seat_a_turn_and_a_player_who_never_comes(start_platform, visit):
    hasty = {"TURN": 1, "RESERVE": 6, "LAPSE": 3, "ARRIVAL": 7, "SWEEP": 0.2, "HEARTBEAT": 1}
    env = SETTINGS | {f"CUARENTA_{name}_SECONDS": value for name, value in hasty.items()}
    anybody = visit(start_platform("embedded", env=env | {"CUARENTA_MAX_SPECTATORS": 1}))
    tournament = await Tournament.made(anybody, 2, cut=True)
    await tournament.start()
    [table] = await tournament.tables(1, 1)
    present = tournament.players[table["players"][0]]
    await present.ok("POST", f"/v1/matches/{table['match']}/cut", {"text": "ya"})

    reader = await anybody.guest()
    view = await ask_for_anyone(reader)
    async with watching(anybody, view) as only:
        await only.read()
        async with watching(anybody, view) as one_more:
            assert await one_more.ending() == (["too_many_spectators"], 1008)
    for _ in range(8):
        assert (await reader.get(f"/v1/matches/{view['id']}"))["status"] == "waiting"
        await asyncio.sleep(0.5)
    await until_over(anybody, view)

    players, view = await strangers(anybody)
    slow, seat = players[view["turn"]], view["turn"]
    assert view["reserve"] == [6, 6]
    await asyncio.sleep(1.5)
    after = (await slow.play(await slow.turn(view))).body
    async with slow.socket(view) as socket:
        frames = await socket.play_out()
    [used] = [event for event in events_in(frames) if event["type"] == "reserve_used"]
    assert used["seat"] == seat and after["reserve"][seat] == pytest.approx(6 - used["seconds"])
    last = frames[-1]
    assert (last["events"][-1]["reason"], last["view"]["abandoned"]) == ("idle", 1 - seat)
    assert (await ratings_of(slow, 1))[0]["rating"] > 1500

    finished = await tournament.until(lambda found: found["status"] == "finished")
    assert finished["standings"][0]["players"] == [present.username]
