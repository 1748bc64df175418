"""The lobby: who waits, the tables to watch and the listed tournaments."""

import asyncio
import json

import pytest

from tests.support import Platform
from tests.support.api import PASSWORD, eventually, friends, seated
from tests.support.meeting import Tournament, ask_for_anyone, strangers, turn_up

PAIRS = {"ruleset": "quito", "seats": 4}
SETTINGS = {
    "CUARENTA_RATE_LIMITS": "off",
    "CUARENTA_PAIRING_SECONDS": 0.5,
    "CUARENTA_TURN_SECONDS": 600,
    "CUARENTA_ARRIVAL_SECONDS": 600,
    "CUARENTA_LAPSE_SECONDS": 600,
}


@pytest.fixture(scope="module")
def platform(mode, tmp_path_factory):
    """Its own, since a lobby shows all that goes on. Each test leaves it empty."""
    replicas = 2 if mode == "cluster" else 1
    with Platform(mode, tmp_path_factory.mktemp("lobby"), replicas, SETTINGS) as running:
        yield running


async def lobby_where(anybody, wanted):
    async def check():
        return wanted(found := await anybody.get("/v1/lobby")) and found

    return await eventually(check)


async def until_empty(anybody):
    await lobby_where(anybody, lambda lobby: not any(lobby.values()))


async def until_tables(anybody, *ids):
    def has_them(lobby):
        return sorted(table["id"] for table in lobby["tables"]) == sorted(ids)

    return await lobby_where(anybody, has_them)


async def operate(platform, *arguments):
    done = await asyncio.to_thread(platform.run, *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


async def play_until_scored(players, view):
    """The view after a play that leaves somebody with points, in a match that goes on."""
    while True:
        mover = players[view["turn"]]
        view = (await mover.play(await turn_up([mover], view))).body
        if any(view["scores"]):
            return view


async def test_those_who_wait_are_counted_on_every_gateway_until_they_sit_or_leave(
    anybody, platform
):
    gateways = [anybody.at(url) for url in platform.urls]

    async def until_waiting(*expected):
        games = [{"ruleset": r, "seats": seats, "players": n} for r, seats, n in expected]
        for gateway in gateways:
            await lobby_where(gateway, lambda lobby: lobby["waiting"] == games)

    ana, luis = await gateways[0].guest(), await gateways[-1].guest()
    rosa, late = await gateways[-1].account(), await anybody.guest()
    single = await ask_for_anyone(ana)
    await ask_for_anyone(ana.at(platform.urls[-1]))  # A second tab is no second person.
    pairs = await ask_for_anyone(luis, **PAIRS)
    await ask_for_anyone(rosa, **PAIRS)
    await until_waiting(("quito", 4, 2), ("temporada", 2, 1))

    await operate(platform, "accounts", "ban", rosa.username)
    await until_waiting(("quito", 4, 1), ("temporada", 2, 1))
    await luis.abandon(pairs)
    await until_waiting(("temporada", 2, 1))
    assert (await ask_for_anyone(luis))["id"] == single["id"]
    await until_waiting()
    await luis.abandon(single)
    await until_waiting(("temporada", 2, 1))
    await ana.abandon(single)

    voided = await ask_for_anyone(late, ruleset="quito")
    await until_waiting(("quito", 2, 1))
    await operate(platform, "matches", "void", voided["id"])
    await until_empty(anybody)


@pytest.mark.parametrize("game", [{}, PAIRS], ids=["two", "four"])
async def test_a_table_of_strangers_is_shown_as_it_stands_and_no_private_one(
    anybody, platform, game
):
    _, against_a_rival = await seated(anybody)
    *_, among_friends = await friends(anybody)
    kinds = ("account", "guest") * (game.get("seats", 2) // 2)
    players, view = await strangers(anybody, kinds, **game)
    view = await play_until_scored(players, view)
    plays = sum(event["type"] == "card_played" for event in await players[0].events(view))

    lobby = await lobby_where(anybody, lambda now: [t["plays"] for t in now["tables"]] == [plays])
    [table] = lobby["tables"]
    assert table == {
        "id": view["id"],
        "ruleset": view["ruleset"],
        "seats": len(players),
        "tournament": None,
        "players": [each.username for each in players],
        "scores": view["scores"],
        "plays": plays,
        "dealt_at": table["dealt_at"],
    }
    assert not {against_a_rival["id"], among_friends["id"]} & set(json.dumps(lobby).split('"'))
    assert await operate(platform, "season", "rebuild", "lobby") == "0 rows of the lobby mended.\n"

    seat, account = next((n, each) for n, each in enumerate(players) if each.username)
    assert json.dumps([{"match_id": view["id"], "seat": seat}]) in json.dumps(
        await account.get("/v1/me/export")
    )
    await players[0].abandon(view)
    await until_empty(anybody)


@pytest.mark.parametrize("ending", ["played", "voided", "banned", "deleted"])
async def test_a_table_goes_however_its_match_ends(anybody, platform, ending):
    players, view = await strangers(anybody)
    await until_tables(anybody, view["id"])
    if ending == "played":
        await asyncio.gather(*(each.finish(view) for each in players))
    elif ending == "voided":
        await operate(platform, "matches", "void", view["id"])
    elif ending == "banned":
        await operate(platform, "accounts", "ban", players[0].username)
    else:
        await players[0].ok("DELETE", "/v1/me", {"password": PASSWORD}, 204)
    await until_empty(anybody)


async def test_only_a_listed_tournament_is_shown_and_its_tables_once_they_are_dealt(anybody):
    hidden = await Tournament.made(anybody, 2)
    listed = await Tournament.made(anybody, 4, listed=True, format="swiss", rounds=3)
    lobby = await lobby_where(
        anybody, lambda now: [t["entries"] for t in now["tournaments"]] == [4]
    )
    [shown] = lobby["tournaments"]
    assert (shown["id"], shown["name"], shown["status"]) == (listed.id, "Copa", "open")
    assert (shown["organiser"], shown["takes_entries"]) == (listed.organiser.username, True)

    dealt = []
    for tournament, tables in ((hidden, 1), (listed, 2)):
        await tournament.start()
        table = (await tournament.tables(1, tables))[0]
        players = [tournament.players[name] for name in table["players"]]
        dealt.append(await turn_up(players, {"id": table["match"]}))
    # One deal in 500 ends its match at once.
    lobby = await until_tables(anybody, *[dealt[1]["id"]] * (dealt[1]["status"] == "playing"))
    assert all(t["tournament"] == listed.id for t in lobby["tables"])
    assert hidden.id not in json.dumps(lobby)

    for tournament in (listed, hidden):
        await tournament.organiser.ok("POST", f"{tournament.path}/cancel")
    await until_empty(anybody)


async def test_no_few_organisers_fill_the_list_and_no_insult_is_listed(anybody):
    modest = await Tournament.made(anybody, listed=True)
    made, body = [modest], {"name": "Copa", "format": "knockout", "listed": True}
    for organiser in [await anybody.account() for _ in range(4)]:
        for _ in range(8):
            answer = await organiser.ok("POST", "/v1/tournaments", body, 201)
            made.append(Tournament(organiser, answer["id"]))
    lobby = await lobby_where(
        anybody, lambda lobby: [t["id"] for t in lobby["tournaments"]][:1] == [made[-1].id]
    )
    assert len(lobby["tournaments"]) == 30 and lobby["tournaments"][-1]["id"] == modest.id

    rude = await modest.organiser.call("POST", "/v1/tournaments", body | {"name": "Copa Puta"})
    assert rude.refusal == (422, "invalid_request")
    for each in made:
        await each.organiser.ok("POST", f"{each.path}/cancel")
    await until_empty(anybody)


async def test_a_restore_keeps_the_tables_only_if_their_matches_go_on(
    anybody, platform, visit, tmp_path
):
    players, view = await strangers(anybody, ("guest", "account"))
    before = await until_tables(anybody, view["id"])
    await operate(platform, "backup", backup := tmp_path / "club.backup")
    await players[0].abandon(view)
    for options, tables in ((["--resume-matches"], before["tables"]), ([], [])):
        restored = Platform("embedded", tmp_path / str(len(options)), env=SETTINGS)
        await asyncio.to_thread(restored.start, "--restore", backup, *options)
        try:
            await lobby_where(visit(restored), lambda now, tables=tables: now["tables"] == tables)
        finally:
            restored.stop()
    await until_empty(anybody)
