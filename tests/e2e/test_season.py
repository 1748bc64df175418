"""The season's table."""

import asyncio

from tests.support.api import careless, greedy, seated


async def account_with(anybody, *outcomes):
    """Decks can't be chosen, so new accounts try until one gets just these outcomes."""
    while True:
        player = await anybody.account()
        for outcome in outcomes:
            view = await player.start(1 if outcome == "win" else 8)
            if outcome == "abandoned":
                await player.call("POST", f"/v1/matches/{view['id']}/abandon")
            view = (await player.finish(view, greedy if outcome == "win" else careless))[-1]["view"]
            if {0: "win", 1: "loss", None: "abandoned"}[view["winner"]] != outcome:
                break
        else:
            await player.row(len(outcomes))
            return player


async def test_points_then_wins_then_fewer_played_and_a_shared_rank(anybody):
    best_first = [("win", "loss"), ("win",), ("win",), ("win", "abandoned"), ("loss",) * 3]
    players = await asyncio.gather(*(account_with(anybody, *each) for each in best_first))
    table = await anybody.table(limit=2)
    rows = [next(row for row in table if row["username"] == p.username) for p in players]
    assert [(r["points"], r["wins"], r["losses"], r["abandoned"], r["played"]) for r in rows] == [
        (4, 1, 1, 0, 2),
        (3, 1, 0, 0, 1),
        (3, 1, 0, 0, 1),
        (3, 1, 0, 1, 2),
        (3, 0, 3, 0, 3),
    ]
    ranks = [row["rank"] for row in rows]
    assert ranks[0] < ranks[1] == ranks[2] < ranks[3] - 1 < ranks[4] - 1
    keys = [(-row["points"], -row["wins"], row["played"]) for row in table]
    assert keys == sorted(keys)
    assert [row["rank"] for row in table] == [keys.index(key) + 1 for key in keys]
    assert [await player.row(1) for player in players] == rows


async def test_a_deleted_account_leaves_the_table_and_its_records_for_good(anybody, platform):
    stays, view = await seated(anybody)
    await stays.abandon(view)
    kept = await stays.row(1)
    player, view = await seated(anybody)
    await player.abandon(view)
    await player.row(1)
    live = await player.start()

    wrong = await player.call("DELETE", "/v1/me", {"password": "no es"})
    assert wrong.refusal == (403, "wrong_password")
    await player.ok("DELETE", "/v1/me", {"password": "cuarenta y ocho"}, 204)
    assert (await player.call("GET", "/v1/me")).refusal == (401, "unauthorized")
    for match in (view, live):
        assert (await anybody.record(match))["players"][0]["username"] is None

    namesake = await anybody.account(player.username)
    rebuilt = await asyncio.to_thread(platform.run, "season", "rebuild")
    assert rebuilt.returncode == 0, rebuilt.stderr
    table = await anybody.table()
    assert kept in table and player.username not in [row["username"] for row in table]
    assert (await anybody.get("/v1/seasons/current/standings"))["players"] == len(table)
    assert (await namesake.get("/v1/me/matches"))["matches"] == []


async def test_a_row_names_the_strongest_rival_beaten(anybody):
    winner, loser = await asyncio.gather(
        account_with(anybody, "win", "loss"), account_with(anybody, "loss")
    )
    panchito = {"id": "panchito", "name": "Panchito Yánez", "level": 1}
    assert (await winner.row(2))["strongest_beaten"] == panchito
    assert (await loser.row(1))["strongest_beaten"] is None

    async def sheet(query):
        text = await anybody.get(f"/v1/seasons/current/standings.csv?{query}")
        return text.decode("utf-8-sig")

    released = "rank,username,points,wins,losses,abandoned,played,bot"
    assert (await sheet("")).startswith(f"{released}\r\n")
    wider = await sheet("strongest_beaten=true")
    assert wider.startswith(f"{released},strongest_beaten,strongest_beaten_level\r\n")
    assert f"{winner.username},4,1,1,0,2,0,Panchito Yánez,1\r\n" in wider
    assert f"{loser.username},1,0,1,0,1,0,,\r\n" in wider
    assert ";Mejor rival vencido;" in await sheet("strongest_beaten=true&language=es")
