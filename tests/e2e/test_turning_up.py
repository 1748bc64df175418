"""Nobody is dealt in before they have turned up, or twice, and nobody is left waiting apart."""

import asyncio
from urllib.parse import quote

import pytest

from tests.support import Platform
from tests.support.api import eventually
from tests.support.meeting import Tournament, ask_for_anyone, turn_up

SETTINGS = {"CUARENTA_RATE_LIMITS": "off", "CUARENTA_ARRIVAL_SECONDS": 8}
QUITO = {"ruleset": "quito"}


@pytest.fixture(scope="module")
def platform(mode, tmp_path_factory):
    replicas = 2 if mode == "cluster" else 1
    with Platform(mode, tmp_path_factory.mktemp("turning_up"), replicas, SETTINGS) as running:
        yield running


async def seen(anybody, view, wanted=bool):
    """A spectator's view, by which nobody turns up, once it is as `wanted`."""

    async def check():
        public = (await anybody.get(f"/v1/matches/{view['id']}/public"))["view"]
        return wanted(public) and public

    return await eventually(check)


async def seated_together(players, **game):
    views = await asyncio.gather(*(ask_for_anyone(player, **game) for player in players))
    assert {(view["id"], view["status"]) for view in views} == {(views[0]["id"], "waiting")}
    return views


async def live(player):
    return (await player.get("/v1/me/matches?status=live"))["matches"]


async def leave_all(*players):
    for player in players:
        for match in await live(player):
            await player.call("POST", f"/v1/matches/{match['id']}/abandon")


@pytest.mark.parametrize("way", ["", "?wait=turn", "/events", "socket"])
async def test_each_way_of_following_a_match_turns_up(anybody, way):
    first, last = players = [await anybody.guest() for _ in range(2)]
    view, own = await seated_together(players)
    assert (await turn_up([first], view))["absent"] == [own["seat"]]

    async def follow():
        if way != "socket":
            return await last.get(f"/v1/matches/{view['id']}{way}")
        async with last.socket(view) as socket:
            return await socket.read()

    following = asyncio.create_task(follow())
    assert (await seen(anybody, view, lambda now: now["status"] != "waiting"))["dealer"] is not None
    await leave_all(first)
    await following


async def test_a_no_show_is_not_rated_and_whoever_came_is_paired_again(anybody):
    came, ghost, later = players = [await anybody.account() for _ in range(3)]
    view, ghosts = await seated_together([came, ghost])
    ended = await came.turn(view)
    assert ended["outcome"] == {"cause": "no_show", "winner": None, "result": "none"}
    assert (ended["absent"], ended["dealer"]) == ([ghosts["seat"]], None)

    again, _ = await seated_together([came, later])
    assert again["id"] != view["id"]
    await turn_up([came, later], again)
    await leave_all(later)

    async def played():
        paths = [f"/v1/players/{quote(each.username)}/ratings" for each in players]
        counts = [[own["played"] for own in (await anybody.get(path))["ratings"]] for path in paths]
        return counts[0] and counts[2] and counts

    assert await eventually(played) == [[1], [], [1]]


async def test_one_who_hangs_up_after_being_paired_leaves_the_seat_to_the_next(anybody):
    first, gone, later = [await anybody.guest() for _ in range(3)]

    async def ask_and_hang_up():
        await asyncio.sleep(1.2)
        await ask_for_anyone(gone)

    hasty = asyncio.create_task(ask_and_hang_up())
    view = await ask_for_anyone(first)
    hasty.cancel()
    await seen(anybody, view, lambda now: len(now["absent"]) == 1)
    assert await live(gone) == []
    assert (await ask_for_anyone(later))["id"] == view["id"]
    assert (await turn_up([first, later], view))["dealer"] is not None
    assert (await first.get("/v1/me/matches"))["matches"][0]["opponent_kind"] == "guest"
    await leave_all(first)


@pytest.mark.parametrize("game", [{}, {**QUITO, "seats": 4}], ids=["two", "four"])
async def test_two_tables_that_wait_for_one_game_merge(anybody, game):
    *stay, leaver, mover = [await anybody.guest() for _ in range(game.get("seats", 2) + 1)]
    older, *_ = await seated_together([*stay, leaver], **game)
    newer = await ask_for_anyone(mover, **game)
    await leaver.abandon(older)
    await turn_up(stay, older)
    assert (await mover.turn(newer))["outcome"]["cause"] == "expired"
    assert (await ask_for_anyone(mover, **game))["id"] == older["id"]
    assert (await turn_up([mover], older))["dealer"] is not None
    await leave_all(mover)


async def test_one_who_waits_for_two_games_is_dealt_into_one(anybody):
    both, *others = [await anybody.guest() for _ in range(3)]
    waits = await asyncio.gather(ask_for_anyone(both), ask_for_anyone(both, **QUITO))
    for view in waits:
        await turn_up([both], view)
    views = await asyncio.gather(ask_for_anyone(others[0]), ask_for_anyone(others[1], **QUITO))
    views = await asyncio.gather(*(turn_up([who], v) for who, v in zip(others, views, strict=True)))
    [dealt] = [view for view in views if view["dealer"] is not None]
    [given_up] = [view for view in waits if view["id"] != dealt["id"]]
    assert (await seen(anybody, given_up, lambda now: now["outcome"]))["dealer"] is None
    assert [view["status"] for view in views if view is not dealt] == ["waiting"]
    await leave_all(*others)


@pytest.mark.parametrize("format", ["knockout", "swiss"])
async def test_a_tournament_goes_to_the_one_who_came_and_goes_on_past_an_empty_table(
    anybody, format
):
    tournament = await Tournament.made(anybody, 4, format=format)
    await tournament.start()
    table, empty = await tournament.tables(1, 2)
    came = tournament.players[table["players"][1]]
    outcome = (await came.turn({"id": table["match"]}))["outcome"]
    assert outcome == {"cause": "no_show", "winner": 1, "result": "won"}
    nobodys = await seen(anybody, {"id": empty["match"]}, lambda now: now["outcome"])
    assert (nobodys["outcome"]["cause"], nobodys["outcome"]["winner"]) == ("no_show", None)
    if format == "swiss":  # Nobody comes to its second round, so it waits for rulings.
        for each in (await tournament.until(lambda found: found["waiting"]))["tables"][2:]:
            ruling = {"match": each["match"], "winner": None, "correct": True}
            await tournament.organiser.ok("POST", f"{tournament.path}/settlements", ruling)
    finished = await tournament.until(lambda found: found["status"] == "finished")
    assert finished["champions"] == []
    assert finished["standings"][0]["players"] == [came.username]
