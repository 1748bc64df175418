"""Tournaments, from their entries to their results."""

import asyncio
import csv
import io
import json

import pytest

from cuarenta_client import Client
from cuarenta_client.runner import play_match
from cuarenta_contracts.events import TournamentFinished, UnknownData, read_event
from tests.support import run_cuarenta
from tests.support.api import PASSWORD, greedy
from tests.support.meeting import Tournament


def rows_in(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


async def test_bots_play_a_knockout_of_pairs_with_a_bye_to_its_winner(anybody):
    tournament = await Tournament.made(anybody, 3, seats=4, cut=True)

    async def bot(player):
        async with Client(player.url, token=player.token) as client:
            return [
                await play_match(client, view, lambda view, _: greedy(view))
                async for view in client.tournament_matches(tournament.id)
            ]

    await tournament.start()
    played = await asyncio.gather(*map(bot, tournament.players.values()))
    found = await tournament.read()
    first, final = found["tables"]
    views = {view["id"]: view for views in played for view in views}
    assert [(t["round"], t["winner"], t["decided_by"]) for t in found["tables"]] == [
        (round, views[table["match"]]["winner"], "play")
        for round, table in enumerate((first, final), 1)
    ]
    assert {(v["tournament"], v["counts"], v["strangers"]) for v in views.values()} == {
        (tournament.id, False, False)
    }
    assert {*first["players"][first["winner"] :: 2]} < {*final["players"]}
    assert [row["rank"] for row in found["standings"]] == [1, 2, 3]
    assert found["standings"][0]["players"] == final["players"][final["winner"] :: 2]
    seated = (await anybody.get(f"/v1/matches/{final['match']}/public/players"))["players"]
    assert [each["username"] for each in seated] == final["players"]


async def test_a_swiss_has_its_rounds_and_downloads_as_text(anybody):
    tournament = await Tournament.made(anybody, 4, format=" Swiss ", rounds=3, cut=True)
    await tournament.enter(formula := await anybody.account(f"-{tournament.id[:9]}"))
    await tournament.start()
    found = await tournament.run(lambda table: tournament.lose(table, 1))
    meetings = [frozenset(table["players"]) for table in found["tables"]]
    assert len(set(meetings)) == len(meetings) == 6
    assert sum(row["points"] for row in found["standings"]) == 9

    results = rows_in(await anybody.get(f"{tournament.path}/results.csv"))
    byes = [row for row in results if row["decided_by"] == "bye"]
    assert [(row["round"], row["side_1"], row["match"]) for row in byes] == [
        (round, "", "") for round in "123"
    ]
    assert all(row["winner"] == row["side_0"] for row in byes)
    results = [row for row in results if row not in byes]
    assert [(r["match"], r["winner"], r["decided_by"]) for r in results] == [
        (table["match"], row["side_0"], "forfeit")
        for table, row in zip(found["tables"], results, strict=True)
    ]
    standings = rows_in(await anybody.get(f"{tournament.path}/standings.csv"))
    assert f"'{formula.username}" in [row["players"] for row in standings]
    for path in (f"{tournament.path}/standings.csv", "/v1/seasons/current/standings.csv"):
        sheet = await anybody.get(f"{path}?language=es")
        assert sheet.decode("utf-8-sig").startswith("Puesto;Jugador")
    [own] = (await formula.get("/v1/me/tournaments"))["tournaments"]
    assert (own["id"], own["status"]) == (tournament.id, "finished")


async def test_it_is_on_the_feed_with_no_name_and_is_no_match(anybody, platform, tmp_path):
    tournament = await Tournament.made(anybody, 2, name="Copa del Feed", cut=True)
    await tournament.start()
    found = await tournament.run(lambda table: tournament.lose(table, 0))
    feed = (await asyncio.to_thread(platform.run, "feed")).stdout
    own = [e for e in map(read_event, feed.encode().splitlines()) if e.subject == tournament.id]
    assert [event.data.seq for event in own] == [*range(1, found["seq"] + 1)]
    assert not any(isinstance(event.data, UnknownData) for event in own)
    assert isinstance(own[-1].data, TournamentFinished)
    assert not any(name in feed for name in ("Copa del Feed", *tournament.players))

    (file := tmp_path / "feed.jsonl").write_text(feed, encoding="utf-8")
    replayed = await asyncio.to_thread(run_cuarenta, "replay", "--json", file)
    assert replayed.returncode == 0 and found["tables"][0]["match"] in replayed.stdout
    as_a_match = f"/v1/matches/tournament-{tournament.id}"
    for method, part in (("GET", ""), ("GET", "/record"), ("GET", "/public"), ("POST", "/abandon")):
        assert (await tournament.organiser.call(method, as_a_match + part)).status == 404, part


async def test_a_best_of_three_ends_at_two_wins_and_the_organiser_settles_a_table(anybody):
    tournament = await Tournament.made(anybody, 2, best_of=3, cut=True)
    await tournament.start()
    await tournament.lose((await tournament.tables(1, 1))[0], 0)
    first, second = await tournament.tables(1, 2)
    path, player = f"{tournament.path}/settlements", tournament.players[second["players"][0]]
    [live] = (await player.get("/v1/me/matches?status=live"))["matches"]
    assert (live["id"], live["tournament"]) == (second["match"], tournament.id)

    ruling = {"match": second["match"], "winner": 0}
    assert (await player.call("POST", path, ruling)).refusal == (403, "not_organiser")
    overruling = await tournament.organiser.call("POST", path, ruling | {"match": first["match"]})
    assert overruling.refusal == (409, "table_decided")
    for _ in range(2):
        await tournament.organiser.ok("POST", path, ruling)
    async with player.socket(live) as socket:
        outcome = (await socket.play_out())[-1]["view"]["outcome"]
        assert outcome == {"cause": "ruling", "winner": 0, "result": "won"}
    await tournament.lose((await tournament.tables(1, 3))[2], 1)
    found = await tournament.until(lambda found: found["status"] == "finished")
    assert [table["decided_by"] for table in found["tables"]] == ["forfeit", "organiser", "forfeit"]
    assert found["pairings"][0]["wins"] == [2, 1]


async def test_whoever_withdraws_is_removed_deleted_or_banned_forfeits(anybody, platform):
    tournament = await Tournament.made(anybody, 8, cut=True)
    entries = {row["players"][0]: row["entry"] for row in (await tournament.start())["standings"]}
    tables = await tournament.tables(1, 4)
    quitter, removed, deleted, banned = (tournament.players[t["players"][0]] for t in tables)
    await quitter.ok("DELETE", f"{tournament.path}/entries")
    await tournament.organiser.ok(
        "DELETE", f"{tournament.path}/entries/{entries[removed.username]}"
    )
    await deleted.ok("DELETE", "/v1/me", {"password": PASSWORD}, 204)
    await asyncio.to_thread(platform.run, "accounts", "ban", banned.username)

    following = await tournament.tables(2, 2)
    assert [name for t in following for name in t["players"]] == [t["players"][1] for t in tables]
    found = await tournament.until(lambda f: sum(row["withdrawn"] for row in f["standings"]) == 4)
    assert deleted.username not in (text := json.dumps(found, ensure_ascii=False))
    assert banned.username not in text
    assert (await tournament.organiser.ok("POST", f"{tournament.path}/cancel"))[
        "status"
    ] == "cancelled"


async def test_a_pair_is_entered_once_each_has_named_the_other(anybody):
    tournament = await Tournament.made(anybody, seats=4)
    ana, beto, carla = [await anybody.account() for _ in range(3)]
    path = f"{tournament.path}/entries"
    for body in (None, {"partner": ana.username}, {"partner": "nadie aquí"}):
        assert (await ana.call("POST", path, body)).body["field"] == "partner"
    proposed = await ana.ok("POST", path, {"partner": f" {beto.username.upper()} "})
    assert proposed["proposals"] == [{"player": ana.username, "partner": beto.username}]
    assert proposed["standings"] == []
    for _ in range(2):
        entered = await beto.ok("POST", path, {"partner": ana.username})
    assert [row["players"] for row in entered["standings"]] == [[ana.username, beto.username]]
    third = await carla.call("POST", path, {"partner": ana.username})
    assert third.refusal == (409, "already_entered")
    start = await tournament.organiser.call("POST", f"{tournament.path}/start")
    assert start.refusal == (409, "too_few_entries")
    assert (await beto.ok("DELETE", path))["standings"] == []


async def test_only_those_who_may_can_make_enter_and_start_and_a_repeat_does_nothing(anybody):
    tournament, guest = await Tournament.made(anybody, 2, cut=True), await anybody.guest()
    organiser, late = tournament.organiser, await anybody.account()
    body, start = {"name": "Copa", "format": "swiss"}, f"{tournament.path}/start"
    for path in ("/v1/tournaments", f"{tournament.path}/entries"):
        assert (await guest.call("POST", path, body)).refusal == (403, "account_required")
    assert (await late.call("POST", start)).refusal == (403, "not_organiser")
    await asyncio.gather(*(organiser.ok("POST", start, key="tap") for _ in range(3)))
    assert (await organiser.call("POST", start)).refusal == (409, "tournament_begun")
    assert (await late.call("POST", f"{tournament.path}/entries")).refusal == (
        409,
        "tournament_begun",
    )
    assert (await anybody.call("GET", "/v1/tournaments/0f")).refusal == (404, "not_found")
    await organiser.ok("POST", f"{tournament.path}/cancel")

    made = [await late.ok("POST", "/v1/tournaments", body, 201, key=str(n % 10)) for n in range(11)]
    assert made[0] == made[10]
    assert (await late.call("POST", "/v1/tournaments", body)).refusal == (
        409,
        "too_many_tournaments",
    )


@pytest.mark.parametrize(
    "wrong",
    [
        *({"name": name} for name in (" ", "x" * 81, "a\u202eb", "a\x1bb", "\u200b")),
        *({"format": "league"}, {"ruleset": "cuenca"}, {"seats": 4}, {"rounds": 3}, {"best_of": 2}),
    ],
    ids=ascii,
)
async def test_bad_terms_are_named(embedded, visit, wrong):
    organiser, body = await visit(embedded).account(), {"name": "Copa", "format": "knockout"}
    answer = await organiser.call("POST", "/v1/tournaments", body | wrong)
    assert (answer.status, answer.body["field"]) == (422, *wrong)


async def test_a_name_stays_text_and_an_operator_can_erase_it(anybody, platform):
    tournament = await Tournament.made(anybody, name="\ufeff <b>Copa</b>\r\n'; -- ñ ")
    assert (await tournament.read())["name"] == "<b>Copa</b> '; -- ñ"
    link = f"{anybody.url}/torneo/{tournament.id.upper()}"
    for verb in ("remove-name", "cancel"):
        assert (await asyncio.to_thread(platform.run, "tournaments", verb, link)).returncode == 0
    found = await tournament.read()
    assert (found["name"], found["status"]) == (None, "cancelled")
    listed = (await asyncio.to_thread(platform.run, "tournaments", "list")).stdout.splitlines()
    assert [t["name"] for t in map(json.loads, listed) if t["id"] == tournament.id] == [None]
    missing = await asyncio.to_thread(platform.run, "tournaments", "cancel", "0f")
    assert missing.returncode == 1 and "no such tournament" in missing.stderr
