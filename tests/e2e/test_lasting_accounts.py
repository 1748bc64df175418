"""Recovery, retries, names, bans and the daily limit."""

import asyncio
import secrets
import time

from tests.support.api import PASSWORD, Caller, eventually, seated


def holder(anybody, answer):
    return Caller(anybody.session, anybody.url, answer["token"])


async def operate(platform, *words):
    done = await asyncio.to_thread(platform.run, *words)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


async def test_a_guest_keeps_the_seat_and_every_lost_answer_may_be_asked_again(anybody):
    guest, view = await seated(anybody, "guest")
    body = {"username": secrets.token_hex(6), "password": PASSWORD}
    first, second = await asyncio.gather(
        *(guest.ok("POST", "/v1/me/account", body, 201, key="k") for _ in range(2))
    )
    assert first["recovery_code"] == second["recovery_code"]
    assert (await guest.call("GET", "/v1/me")).status == 401
    guess = body | {"password": "no es esta"}
    assert (await guest.call("POST", "/v1/me/account", guess, key="k")).status == 401
    player = holder(anybody, second)
    assert (await player.play(view)).status == 200
    assert (await player.call("POST", "/v1/me/account", body)).refusal == (409, "already_account")

    recovery = guess | {"code": first["recovery_code"].lower().replace("-", " ")}
    for _ in range(2):
        recovered = await anybody.ok("POST", "/v1/recoveries", recovery, 201, key="k")
    assert (await anybody.call("POST", "/v1/recoveries", recovery)).status == 401
    assert (await player.call("GET", "/v1/me")).status == 401
    player = holder(anybody, recovered)
    change = {"password": guess["password"], "new_password": PASSWORD}
    for _ in range(2):
        await player.ok("PUT", "/v1/me/password", change, 204, key="k")
    assert (await anybody.call("POST", "/v1/recoveries", recovery, key="k")).status == 401
    code = await player.ok("POST", "/v1/me/recovery-code", {"password": PASSWORD}, 201)
    assert code["recovery_code"] != recovered["recovery_code"]
    for _ in range(2):
        await player.ok("DELETE", "/v1/me", {"password": PASSWORD}, 204, key="k")
    for _ in range(2):
        await anybody.ok("POST", "/v1/accounts", body, 201, key="k")
    assert (await anybody.call("POST", "/v1/accounts", guess, key="k")).status == 409


async def test_look_alikes_are_taken(anybody):
    tag = secrets.token_hex(3)
    for name in ("Rosa", "Yıldız", "Peña", "Pena", "O´Prueba", "Ilo", "llo"):
        await anybody.account(f"{name} {tag}")
    alike = [f"{name} {tag}" for name in ("R\u043esa", "YILDIZ", "O'Prueba")]
    for name in (*alike, "INVITADO", "Tú", "Panchito Yánez"):
        body = {"username": name, "password": PASSWORD}
        assert (await anybody.call("POST", "/v1/accounts", body)).refusal == (409, "username_taken")
    await anybody.sign_in(f"YILDIZ {tag}")


async def test_a_ban_outlasts_a_rebuild_and_is_undone_whole(anybody, platform):
    player, view = await seated(anybody)
    await player.abandon(view)
    await player.row(1)
    name, path = f"-{secrets.token_hex(4)}ñ", "/v1/seasons/current/standings"
    await operate(platform, "accounts", "rename", player.username, f" {name}")
    sheet = (await anybody.get(f"{path}.csv")).decode()
    assert sheet.startswith("\ufeffrank,username,") and f",'{name},0,0,0,1,1,0\r\n" in sheet

    async def closed_up():
        table = await anybody.table()
        assert name not in [row["username"] for row in table]
        return (await anybody.get(path))["players"] == len(table)

    await operate(platform, "accounts", "ban", f" {name}")
    assert (await player.call("GET", "/v1/me")).status == 401
    body = {"username": name, "password": PASSWORD}
    assert (await anybody.call("POST", "/v1/sessions", body)).refusal == (403, "banned")
    assert (await anybody.call("GET", f"/v1/players/{name}")).status == 404
    await eventually(closed_up)
    await operate(platform, "season", "rebuild", "standings")
    assert await closed_up()
    assert '"banned": true' in await operate(platform, "accounts", "list")

    await operate(platform, "accounts", "unban", f" {name}")
    code = await operate(platform, "accounts", "reset", f" {name}")
    back = await anybody.ok("POST", "/v1/recoveries", body | {"code": code}, 201)
    assert (await holder(anybody, back).row(1))["abandoned"] == 1


async def test_a_match_over_the_daily_limit_earns_nothing_for_good(start_platform, visit):
    # Days that end in the middle of the test would count both matches.
    zone = "Etc/GMT+12" if not 6 <= time.gmtime().tm_hour < 18 else "UTC"
    env = {"CUARENTA_MAX_COUNTED_MATCHES_A_DAY": 1, "CUARENTA_SEASON_ZONE": zone}
    anybody = visit(platform := start_platform("embedded", env=env))
    player, view = await seated(anybody)
    await player.abandon(view)
    row = await player.row(1)
    await player.finish(extra := await player.start())
    path = f"/v1/matches/{extra['id']}/result"

    async def judged():
        return (await player.call("GET", path)).status == 200

    await eventually(judged)
    assert await player.get(path) == {"points": 0, "counted": False, "reason": "daily_limit"}
    assert (await (await anybody.account()).call("GET", path)).status == 404
    assert (await player.get("/v1/me/matches"))["matches"][0]["season_points"] == 0
    assert (await anybody.get("/v1/seasons/current/standings"))["daily_limit"] == 1
    del platform.env["CUARENTA_MAX_COUNTED_MATCHES_A_DAY"]
    platform.restart()
    await operate(platform, "season", "rebuild", "standings")
    await operate(platform, "audit")
    assert await player.row(1) == row


async def test_a_ban_frees_the_friend_who_was_waiting_for_a_play(anybody, platform):
    host, friend = await anybody.account(), await anybody.guest()
    view = await host.ok("POST", "/v1/matches", {"friend": True}, 201)
    await friend.ok("POST", f"/v1/invites/{view['invite']}")
    await operate(platform, "accounts", "ban", host.username)

    async def left_by_the_host():
        return (await friend.get(f"/v1/matches/{view['id']}"))["abandoned"] == 0

    await eventually(left_by_the_host)


async def test_guessed_codes_are_locked_out_and_the_operator_can_read_it(start_platform, visit):
    env = {"CUARENTA_RATE_LIMITS": "on", "CUARENTA_LOG_LEVEL": "info"}
    anybody = visit(platform := start_platform("embedded", env=env))
    player = await anybody.account()
    body = {"username": player.username, "password": PASSWORD, "code": "0000-" * 5}
    guesses = [anybody.call("POST", "/v1/recoveries", body) for _ in range(15)]
    assert {answer.status for answer in await asyncio.gather(*guesses)} == {401, 429}
    await anybody.sign_in(player.username)

    await asyncio.to_thread(platform.stop)
    assert '"signed up"' in platform.logs() and '"locked out"' in platform.logs()
    reset = platform.run("accounts", "reset", player.username)
    assert '"recovery code reset"' in reset.stderr and reset.stdout.strip() not in reset.stderr
    platform.start()
    await anybody.ok("POST", "/v1/recoveries", body | {"code": reset.stdout}, 201)
