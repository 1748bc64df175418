"""The operator's work on a running site: live matches, the notice, and people's data."""

import asyncio
import json

import pytest

from cuarenta_client import ApiError, Client
from tests.support.api import PASSWORD, eventually, friends, seated
from tests.support.meeting import Tournament

from .test_lasting_accounts import operate

MAINTENANCE = (503, "maintenance")


async def test_a_live_match_is_listed_and_voided_before_its_players_eyes(anybody, platform):
    host, friend, view = await friends(anybody)
    [listed] = (await operate(platform, "matches", "list", "--player", host.username)).splitlines()
    match = json.loads(listed)
    assert match["id"] == view["id"] and "hand" not in listed
    seats = [(who["kind"], who["username"]) for who in match["players"]]
    assert seats == [("account", host.username), ("guest", None)]

    async with friend.socket(view) as socket:
        await socket.read()
        await operate(platform, "matches", "void", f"{anybody.url}/mesa/{view['id']}")
        ended = await socket.read_until(lambda frame: frame["view"]["outcome"])
    outcome = {"cause": "voided", "winner": None, "result": "none"}
    assert ended["view"]["outcome"] == outcome
    assert (await host.get(f"/v1/matches/{view['id']}"))["outcome"] == outcome
    assert view["id"] not in await operate(platform, "matches", "list")
    for id, fault in ((view["id"], "is over already"), ("nada", "there is no match")):
        done = await asyncio.to_thread(platform.run, "matches", "void", id)
        assert done.returncode == 1 and fault in done.stderr


async def test_no_match_begins_under_a_notice_and_live_ones_go_on(anybody, platform):
    player, live = await seated(anybody)
    host, friend, ended = await friends(anybody)
    await host.abandon(ended)
    invite, rival = (await host.invite())["invite"], await anybody.rival()
    tournament = await Tournament.made(anybody, 2)
    assert await anybody.get("/v1/notice") == {"text": None, "new_matches": True}

    async def announce(shown, *words):
        async def is_shown():
            return await anybody.get("/v1/notice") == shown

        await operate(platform, "notice", *words)
        await eventually(is_shown)

    text = "Mañana <b>cerramos</b>"
    await announce({"text": text, "new_matches": False}, f" {text}\n", "--no-new-matches")
    try:
        assert json.loads(await operate(platform, "notice"))["text"] == text
        for path, body in (
            *(("/v1/matches", body) for body in ({"rival": rival}, {"anyone": True})),
            ("/v1/matches", {"friend": True}),
            (f"/v1/invites/{invite}", None),
            (f"/v1/matches/{ended['id']}/rematch", None),
        ):
            assert (await friend.call("POST", path, body, key="k")).refusal == MAINTENANCE
        async with Client(anybody.url, token=friend.token, patience=1) as client:
            with pytest.raises(ApiError, match="cerramos"):
                await client.start(rival)
        assert (await player.play(live)).status == 200
        await tournament.start()

        async def is_paired():
            return (await anybody.get(tournament.path))["pairings"]

        await eventually(is_paired)
        await asyncio.sleep(1.5)  # Some passes of the process manager.
        assert (await anybody.get(tournament.path))["tables"] == []
    finally:
        await announce({"text": None, "new_matches": True}, "--clear")
    await tournament.tables(1, 1)
    await friend.ok("POST", f"/v1/invites/{invite}", key="k")
    for words in ([" "], ["--no-new-matches"], ["x" * 501], ["\x1b[2J"]):
        assert (await asyncio.to_thread(platform.run, "notice", *words)).returncode == 1


async def test_the_owner_and_the_operator_get_the_same_export(anybody, platform):
    player = await anybody.account()
    ended = [(await player.abandon(await player.start(cut=True)))["id"] for _ in range(21)]
    await player.row(21)
    live = await player.invite()
    terms = {"name": "La mía", "format": "swiss"}
    await player.ok("POST", "/v1/tournaments", terms, 201)

    async def is_counted():
        return (await player.get(f"/v1/players/{player.username}"))["matches"] == 21

    await eventually(is_counted)
    own = await player.get("/v1/me/export")
    assert own["account"]["username"] == player.username and len(own["tokens"]) == 1
    records = {match["id"]: match["record"] for match in own["matches"]}
    assert records.pop(live["id"]) is None
    assert sorted(records) == sorted(ended) and all(records.values())
    assert [(each["name"], each["organiser"]) for each in own["tournaments"]] == [("La mía", True)]
    assert own["standings"][0]["abandoned"] == len(own["results"]) == 21
    assert "argon2" not in json.dumps(own) and "_hash" not in json.dumps(own["account"])
    printed = json.loads(await operate(platform, "accounts", "export", player.username))
    assert printed | {"exported_at": 0} == own | {"exported_at": 0}
    guest = await anybody.guest()
    assert (await guest.call("GET", "/v1/me/export")).refusal == (403, "account_required")


async def test_a_deletion_by_the_operator_frees_the_table_and_the_name(anybody, platform):
    host, friend, view = await friends(anybody)
    unasked = await asyncio.to_thread(platform.run, "accounts", "delete", host.username)
    assert unasked.returncode == 1 and "--yes" in unasked.stderr
    await host.get("/v1/me")
    await operate(platform, "accounts", "delete", host.username, "--yes")
    assert (await host.call("GET", "/v1/me")).status == 401

    async def left_by_the_host():
        return (await friend.get(f"/v1/matches/{view['id']}"))["abandoned"] == 0

    await eventually(left_by_the_host)
    assert (await (await anybody.account(host.username)).get("/v1/me/export"))["matches"] == []


async def test_a_banned_owner_learns_why_and_no_log_has_a_name(start_platform, visit):
    env = {"CUARENTA_RATE_LIMITS": "on", "CUARENTA_LOG_LEVEL": "debug"}
    anybody = visit(platform := start_platform("embedded", env=env))
    player = await anybody.account("Zoraida Uno")
    await player.abandon(await player.start())
    await anybody.get("/v1/players/Zoraida Uno")
    logs = ""

    async def moderate(*words):
        nonlocal logs
        done = await asyncio.to_thread(platform.run, "accounts", *words)
        assert done.returncode == 0, done.stderr
        logs += done.stderr

    await moderate("rename", "Zoraida Uno", "Zoraida Dos")
    await moderate("ban", "Zoraida Dos", "--reason", "Hacía trampa")
    body = {"username": "Zoraida Dos", "password": PASSWORD}
    answer = await anybody.call("POST", "/v1/sessions", body)
    assert (answer.refusal, answer.body["reason"]) == ((403, "banned"), "Hacía trampa")
    guess = body | {"password": "no es esta"}
    guesses = await asyncio.gather(
        *(anybody.call("POST", "/v1/sessions", guess) for _ in range(15))
    )
    assert {each.status for each in guesses} == {401, 429}
    assert not any("trampa" in str(each.body) for each in guesses)
    await moderate("delete", "Zoraida Dos", "--yes")
    assert await operate(platform, "accounts", "list") == ""

    await asyncio.to_thread(platform.stop)
    logs += platform.logs()
    assert all(line in logs for line in ("signed up", "locked out", "account deleted"))
    assert "zoraida" not in logs.lower()


async def test_insults_and_the_tables_own_names_are_refused_to_newcomers(start_platform, visit):
    anybody = visit(platform := start_platform("embedded", env={"CUARENTA_RATE_LIMITS": "off"}))
    await anybody.account("Shunsho")
    platform.env["CUARENTA_REFUSED_WORDS"] = "tramposo, shunsho"
    await asyncio.to_thread(platform.restart)
    await anybody.sign_in("Shunsho")
    guest = await anybody.guest()
    refusals = {
        (422, "invalid_request"): ("hijueputa", "El Shunsho"),
        (409, "username_taken"): ("Don Segundo", "panchito", "Invitado 2", "Panchito 4", "Guest 3"),
    }
    for refusal, names in refusals.items():
        for name in names:
            body = {"username": name, "password": PASSWORD}
            assert (await anybody.call("POST", "/v1/accounts", body)).refusal == refusal
            assert (await guest.call("POST", "/v1/me/account", body)).refusal == refusal
    for name in ("Computadora", "Vergara", "Segundo", "Wilson Mora", "Toapanta"):
        await anybody.account(name)
    await operate(platform, "accounts", "rename", "Vergara", "Luca Verga")
