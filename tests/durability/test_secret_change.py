"""`CUARENTA_SECRET` is changed in rollouts, while replicas of both secrets serve side by side."""

import asyncio
import sys
from contextlib import contextmanager

import aiohttp
import pytest

from cuarenta.cluster.parts import Part, stop
from cuarenta.cluster.wiring import MODULES
from cuarenta.folder import DataFolder
from cuarenta_runtime.settings import Settings, SettingsError, load_settings
from cuarenta_runtime.tokens import bears_any, peer_headers, tokens_for
from tests.support import http_get, wait_until
from tests.support.api import OVER, PASSWORD, Caller
from tests.support.platform import clean_environment

OLD, NEW = "o" * 32, "n" * 32
BEFORE = {"secret": OLD}
ANNOUNCED = {"secret": OLD, "old_secrets": NEW}
SWAPPED = {"secret": NEW, "old_secrets": OLD}
AFTER = {"secret": NEW}


def variables(secrets):
    return {f"CUARENTA_{name.upper()}": value for name, value in secrets.items()}


@contextmanager
def side_by_side(platform, *secrets):
    """A stopped cluster's services, where each replica has secrets of its own."""
    layout, parts = DataFolder(platform.data).layout(), []
    for name in platform.services:
        service, _, replica = name.rpartition("-")
        env = layout.settings | platform.env | variables(secrets[int(replica)])
        env |= {"CUARENTA_INTERNAL_PORT": layout.ports[name]}
        env |= {"CUARENTA_PORT": platform.port + int(replica)}
        if service != "ai-rivals":
            env["CUARENTA_DATABASE_URL"] = platform.database_url(service)
        command = [sys.executable, "-m", MODULES[service]]
        parts.append(Part(name, platform.data, command, clean_environment(env)))
    try:
        for part in parts:
            part.start()
        for url in (*platform.urls, *map(platform.internal_url, platform.services)):
            wait_until(lambda url=url: http_get(f"{url}/readyz")[0] == 200, url, 180)
        yield
    finally:
        stop(parts)


async def play_by_turns_at(players):
    """Caller retries nothing, so any error fails this."""
    view, turn = await players[0].start(), 0
    while (view := await players[turn % 2].turn(view))["status"] not in OVER:
        answer = await players[(turn := turn + 1) % 2].play(view)
        assert answer.status == 200, answer


async def repeat_everything(first, second):
    """What one gateway was asked is asked again of the other."""

    async def twice(token, path, body, status):
        return [
            await Caller(at.session, at.url, token).ok("POST", path, body, status, key=first.url)
            for at in (first, second)
        ]

    account = {"username": f"Rosa {first.url[-5:]}", "password": PASSWORD}
    made, again = await twice(None, "/v1/accounts", account, 201)
    assert made["recovery_code"] == again["recovery_code"]
    host, token = Caller(first.session, first.url, made["token"]), made["token"]

    made, again = await twice(token, "/v1/tournaments", {"name": "Copa", "format": "swiss"}, 201)
    assert made == again

    made, again = await twice(token, "/v1/matches", {"anyone": True}, 201)
    assert made["id"] == again["id"]
    await host.abandon(made)

    view, again = await twice(token, "/v1/matches", {"friend": True}, 201)
    assert (view["id"], view["invite"]) == (again["id"], again["invite"])
    friend, path = await second.guest(), f"/v1/matches/{view['id']}"
    view = await friend.ok("POST", f"/v1/invites/{view['invite']}")
    mover = friend if view["legal"] else host
    view = await mover.get(path)
    made, again = await twice(
        mover.token, f"{path}/plays", view["legal"][0] | {"seq": view["seq"]}, 200
    )
    assert made["seq"] == again["seq"]

    await host.abandon(view)
    offered = await host.ok("POST", f"{path}/rematch")
    accepted = await friend.ok("POST", f"{path}/rematch")
    assert (accepted["id"], accepted["status"]) == (offered["id"], "playing")


@pytest.mark.server
async def test_replicas_on_different_secrets_serve_as_one(start_platform):
    platform = start_platform("cluster", env=variables(BEFORE), replicas=2)
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True)) as session:
        gateways = [Caller(session, url) for url in platform.urls]
        player = await gateways[0].account()
        players = [player.at(url) for url in platform.urls]
        platform.stop()

        # Even an operator who leaves out the first step causes no error.
        with side_by_side(platform, BEFORE, SWAPPED):
            await asyncio.gather(*(play_by_turns_at(players) for _ in range(4)))
            await player.row(4)
        with side_by_side(platform, ANNOUNCED, SWAPPED):
            await repeat_everything(*gateways)
            await repeat_everything(*reversed(gateways))
            for secrets in (BEFORE, AFTER):
                [token] = tokens_for("feed", Settings(**secrets))
                for part in ("match-0", "match-1"):
                    url, headers = platform.internal_url(part), {"Authorization": f"Bearer {token}"}
                    assert http_get(f"{url}/feed", headers=headers)[0] == 200
    assert "SECRET is another" not in platform.logs()


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [(BEFORE, ANNOUNCED, True), (SWAPPED, AFTER, True), (BEFORE, AFTER, False)],
)
def test_peers_need_one_secret_in_common(one, other, agree):
    for caller, called in ((one, other), (other, one)):
        shown = peer_headers(Settings(**caller))["Authorization"]
        assert bears_any(shown, tokens_for("queries", Settings(**called))) == agree
        assert not bears_any(shown, tokens_for("feed", Settings(**called)))


def test_old_secrets_are_a_list_that_no_error_shows(monkeypatch):
    def keys(given):
        monkeypatch.setenv("CUARENTA_OLD_SECRETS", given)
        return [key.decode() for key in load_settings(Settings, secret=NEW).keys]

    assert keys(f" {OLD}, {NEW} ") == [NEW, OLD]
    assert keys(f'["{OLD},x"]') == [NEW, f"{OLD},x"]
    for bad in ("hunter2", '["hunter2'):
        with pytest.raises(SettingsError, match=r"^CUARENTA_OLD_SECRETS") as refusal:
            keys(bad)
        assert "hunter2" not in str(refusal.value)
