"""An organiser's evening, through the API."""

from tests.support.api import eventually
from tests.support.meeting import Tournament, turn_up


async def seen(anybody, table, wanted):
    async def check():
        view = (await anybody.get(f"/v1/matches/{table['match']}/public"))["view"]
        return wanted(view) and view

    return await eventually(check)


async def test_an_evening_with_a_pause_a_substitute_a_late_pair_and_a_wrong_result(anybody):
    terms = {"format": "swiss", "rounds": 3, "manual": True, "listed": True, "cut": True}
    clock = {"turn_seconds": 600, "reserve_seconds": 0, "arrival_seconds": 900}
    tournament = await Tournament.made(anybody, 3, seats=4, **terms, **clock)
    organiser, path = tournament.organiser, tournament.path
    assert (terms | clock).items() <= (await tournament.start()).items()
    [table] = await tournament.tables(1, 1)
    await turn_up([tournament.players[table["players"][0]]], {"id": table["match"]})
    found = await tournament.until(lambda found: found["tables"][0]["absent"] == [1, 2, 3])

    await organiser.ok("POST", f"{path}/pause", {"match": table["match"]})
    view = await seen(anybody, table, lambda view: view["paused"])
    assert (view["deadline"], view["reserve"]) == (None, [0] * 4)
    await organiser.ok("POST", f"{path}/resume")
    await seen(anybody, table, lambda view: view["deadline"] and not view["paused"])

    newcomer, entry = await anybody.account(), found["pairings"][0]["entries"][1]
    change = {"out": table["players"][1], "in": newcomer.username}
    asked = await organiser.ok("POST", f"{path}/entries/{entry}/substitutions", change)
    assert asked["substitutions"] == [change | {"entry": entry}]
    await newcomer.ok("POST", f"{path}/entries")
    assert (await seen(anybody, table, lambda view: view["outcome"]))["outcome"][
        "cause"
    ] == "voided"
    [table] = await tournament.tables(1, 1)
    assert table["players"][1] == newcomer.username

    await tournament.enter(await anybody.account(), await anybody.account())
    await tournament.lose(table, 0)
    await tournament.until(lambda found: found["waiting"])
    ruling = {"match": table["match"], "winner": None, "correct": True}
    corrected = await organiser.ok("POST", f"{path}/settlements", ruling)
    assert (corrected["pairings"][0]["winner"], corrected["pairings"][0]["decided"]) == (None, True)
    as_it_ended = (await seen(anybody, table, lambda view: view["outcome"]))["outcome"]
    assert (corrected["tables"][0]["winner"], as_it_ended["winner"]) == (None, 1)
    assert (await newcomer.call("POST", f"{path}/rounds")).refusal == (403, "not_organiser")
    assert not (await organiser.ok("POST", f"{path}/rounds"))["waiting"]

    live = await tournament.tables(2, 2)
    cancelled = await organiser.ok("POST", f"{path}/cancel")
    assert [each["round"] for each in cancelled["tables"]] == [1]
    for each in live:
        assert (await seen(anybody, each, lambda v: v["outcome"]))["outcome"]["cause"] == "voided"
    assert [act["type"] for act in cancelled["acts"]] == [
        *("started", "paused", "resumed", "substitute_asked", "substituted", "entered_late"),
        *("corrected", "round_begun", "cancelled"),
    ]
    assert cancelled["acts"][4]["players"] == [change["out"], change["in"]]
