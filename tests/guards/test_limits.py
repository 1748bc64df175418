"""The stated limits. They are the gateway's and the match service's own, so one mode shows them."""

import asyncio
import json
import socket as sockets
from contextlib import AsyncExitStack
from itertools import count
from urllib.parse import urlsplit

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from cuarenta_gateway.api.guard import MAX_BODY_BYTES, MAX_DEPTH
from cuarenta_gateway.api.socket_limits import MAX_FRAME_BYTES
from cuarenta_gateway.rates import PER_MINUTE
from tests.support import Platform
from tests.support.api import PASSWORD, eventually, seated

ORIGIN = "https://cartas.example"
SETTINGS = {
    "CUARENTA_TRUSTED_PROXIES": "127.0.0.0/8",
    "CUARENTA_CORS_ORIGINS": f"{ORIGIN.upper()}/",
    "CUARENTA_MAX_MATCHES_PER_PLAYER": 3,
    "CUARENTA_MAX_SOCKETS_PER_PLAYER": 2,
}


@pytest.fixture(scope="module")
def platform(tmp_path_factory):
    with Platform("embedded", tmp_path_factory.mktemp("limited"), env=SETTINGS) as running:
        yield running


async def allowed_before_429(ask, most):
    """How many calls pass. The allowance refills meanwhile, so `most` is generous."""
    for passed in range(most):
        if (answer := await ask()).status == 429:
            assert answer.refusal == (429, "rate_limited")
            assert int(answer.headers["Retry-After"]) >= 1
            return passed
    return most


async def test_a_classroom_behind_one_address_signs_up_and_plays(anybody):
    async def pupil():
        player, view = await seated(anybody)
        await anybody.sign_in(player.username)
        return (await player.play(view)).status

    # By rows, so that the limits are what is tested, and not this machine's speed.
    for _ in range(8):
        assert await asyncio.gather(*(pupil() for _ in range(5))) == [200] * 5


async def test_guests_are_limited_by_the_address_that_a_trusted_proxy_gives(anybody):
    forged = (f"192.0.2.{n % 250}" for n in count())

    def ask(address="2001:db8::1"):
        # A proxy appends the address that it saw to whatever the client claimed.
        headers = {"X-Forwarded-For": f"{next(forged)}, {address}"}
        return anybody.call("POST", "/v1/guests", headers=headers)

    assert PER_MINUTE["guests"] <= await allowed_before_429(ask, 2000) < 2000
    assert await allowed_before_429(lambda: ask("2001:db8::2"), 100) < 100
    assert (await ask("2001:db8:0:1::1")).status == 201


async def test_a_forwarded_address_is_not_believed_by_default(start_platform, visit):
    anybody = visit(start_platform("embedded", env={"CUARENTA_RATE_LIMITS": "on"}))
    claims = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in count())
    body = {"username": "nadie", "password": PASSWORD}
    passed = await allowed_before_429(
        lambda: anybody.call("POST", "/v1/sessions", body, headers=next(claims)), 50
    )
    assert PER_MINUTE["wrong passwords"] <= passed < 50


async def test_guessing_a_password_is_slowed_and_does_not_lock_its_owner_out(anybody):
    name = (await anybody.account()).username
    guess, far = {"username": name, "password": "adivina"}, {"X-Forwarded-For": "198.51.100.7"}
    passed = await allowed_before_429(
        lambda: anybody.call("POST", "/v1/sessions", guess, headers=far), 50
    )
    assert PER_MINUTE["wrong passwords"] <= passed < 50
    for _ in range(PER_MINUTE["wrong passwords"] + 2):
        await anybody.sign_in(name)


async def test_live_matches_and_then_new_ones_are_limited(anybody):
    guest = await anybody.guest()
    views = [await guest.invite() for _ in range(3)]

    def ask():
        return guest.call("POST", "/v1/matches", {"friend": True})

    assert (await ask()).refusal == (409, "too_many_matches")
    await guest.abandon(views[0])
    assert (await ask()).status == 201
    assert PER_MINUTE["matches"] - 5 <= await allowed_before_429(ask, 300) < 300


@pytest.mark.parametrize("mode", ["embedded", "cluster"])
async def test_unused_invites_take_no_room_and_the_oldest_expire(start_platform, visit, mode):
    anybody = visit(start_platform(mode, env={"CUARENTA_MAX_LIVE_MATCHES": 2}))
    host, friend = await anybody.guest(), await anybody.guest()
    oldest, cut, newest = [await host.invite(cut=True) for _ in range(3)]
    await host.ok("POST", f"/v1/matches/{cut['id']}/cut", {"text": "40"})

    async def statuses():
        views = [await host.get(f"/v1/matches/{view['id']}") for view in (oldest, cut, newest)]
        return views[0]["status"] != "waiting" and [view["status"] for view in views]

    assert await eventually(statuses) == ["abandoned", "waiting", "waiting"]
    events = (await host.get(f"/v1/matches/{oldest['id']}/events"))["events"]
    assert events[-1]["reason"] == "expired"

    await friend.start()
    await friend.ok("POST", f"/v1/invites/{newest['invite']}")

    async def is_full():
        answer = await friend.call("POST", "/v1/matches", {"friend": True})
        return answer.status != 201 and answer.refusal

    assert await eventually(is_full) == (503, "unavailable")


async def test_a_flood_from_one_address_is_answered_whole(anybody):
    answers = await asyncio.gather(*(anybody.call("GET", "/openapi.json") for _ in range(64)))
    plain = await anybody.call("GET", "/openapi.json", headers={"Accept-Encoding": "identity"})
    assert "Content-Encoding" not in plain.headers and plain.body["paths"]
    for answer in answers:
        assert (answer.headers["Content-Encoding"], answer.body) == ("gzip", plain.body)


async def test_sockets_and_their_frames_are_limited(anybody):
    guest = await anybody.guest()
    view = await guest.invite()
    async with AsyncExitStack() as held:
        first, second = [await held.enter_async_context(guest.socket(view)) for _ in range(2)]
        await first.read(), await second.read()
        async with guest.socket(view) as third:
            assert await third.ending() == (["too_many_sockets"], 1008)
        await first.raw.send_str(" " * (MAX_FRAME_BYTES + 1))
        assert await first.ending() == ([], 1009)

        for _ in range(PER_MINUTE["plays"] * 2):
            await second.raw.send_json({"ping": True})
        frame = await second.read_until(lambda frame: "error" in frame)
        assert frame["error"]["code"] == "rate_limited"
        plays = await allowed_before_429(lambda: guest.play(view, {"card": "7H"}), 1000)
        assert plays < 1000


async def test_a_body_is_limited_in_size_and_depth(anybody):
    async def in_chunks():
        for _ in range(MAX_BODY_BYTES // 1024 + 1):
            yield b" " * 1024

    for data in (b" " * (MAX_BODY_BYTES + 1), in_chunks()):
        assert (await anybody.call("POST", "/v1/replays", data=data)).refusal == (413, "too_large")
    for depth, code in [
        (MAX_DEPTH, "bad_record"),
        (MAX_DEPTH + 1, "invalid_request"),
        (100_000, "invalid_request"),
    ]:
        answer = await anybody.call("POST", "/v1/replays", data=b"[" * depth + b"]" * depth)
        assert answer.refusal == (422, code)


async def test_a_client_that_stops_reading_is_dropped(anybody):
    guest = await anybody.guest()
    view, address = await guest.invite(), urlsplit(anybody.url)

    def flood():
        protocol = ClientProtocol(
            parse_uri(f"ws://{address.netloc}/v1/matches/{view['id']}/stream")
        )
        with sockets.create_connection((address.hostname, address.port), timeout=60) as deaf:
            protocol.send_request(protocol.connect())
            deaf.sendall(b"".join(protocol.data_to_send()))
            protocol.receive_data(deaf.recv(4096))
            protocol.send_text(json.dumps({"token": guest.token}).encode())
            for _ in range(200):  # 25 MB of pongs at most, none of them read.
                for _ in range(1000):
                    protocol.send_ping(b"x" * 125)
                deaf.sendall(b"".join(protocol.data_to_send()))

    with pytest.raises(ConnectionError):
        await asyncio.to_thread(flood)
    assert (await guest.get(f"/v1/matches/{view['id']}"))["status"] == "waiting"


async def test_only_the_listed_origins_may_call_from_a_page(anybody):
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,content-type,idempotency-key",
    }
    for origin, allowed in ((ORIGIN, ORIGIN), ("https://otra.example", None)):
        for method, more in (("OPTIONS", asking), ("POST", {})):
            answer = await anybody.call(method, "/v1/matches", headers={"Origin": origin, **more})
            assert answer.headers.get("Access-Control-Allow-Origin") == allowed


async def test_pages_carry_a_strict_policy_and_no_file_outside_them_is_served(anybody):
    page = await anybody.call("GET", "/tabla")
    assert b"<html" in page.body and "default-src 'none'" in page.headers["Content-Security-Policy"]
    for path in ("/static/%2e%2e%2fsettings.py", "/static/%00", "/static/" + "x" * 300, "/static/"):
        assert (await anybody.call("GET", path)).refusal == (404, "not_found")
