"""The client against the real platform, through a wire that breaks."""

import secrets

import aiohttp
import pytest

from cuarenta.ports import LOOPBACK, free_port, url_of
from cuarenta_client import ApiError, Client, UnreachableError

PASSWORD = "cuarenta y ocho"


async def on_turn(client):
    while True:
        match = await client.start((await client.rivals())[0]["id"])
        if (view := await client.view(match["id"], wait=True))["legal"]:
            return view


def own_plays(events):
    return [e["card"] for e in events if e["type"] == "card_played" and e["seat"] == 0]


@pytest.mark.parametrize("arrives", [True, False])
async def test_a_broken_request_takes_effect_once(guest, wire, arrives):
    wire.break_at(b'"rival"', arrives=arrives)
    match = await guest.start((await guest.rivals())[0]["id"], cut=True)
    listed = (await guest.request("GET", "/v1/me/matches"))["matches"]
    assert [each["id"] for each in listed] == [match["id"]]

    view = await on_turn(guest)
    wire.break_at(b'"card"', arrives=arrives)
    assert (await guest.play(view, view["legal"][0]))["seq"] > view["seq"]
    assert own_plays(await guest.events(view["id"])) == [view["legal"][0]["card"]]
    assert wire.breaks == 2


async def test_a_table_rides_out_broken_sockets(guest, wire):
    view, seen, played = await on_turn(guest), [], []
    async with guest.table(view["id"]) as table:
        async for events, view in table:
            seen += events
            if view["legal"]:
                if len(played) < 6:
                    wire.break_at(arrives=len(played) % 2 == 0)
                played.append(view["legal"][0]["card"])
                await table.play(view["legal"][0])
    assert table.view["status"] == "finished" and wire.breaks == min(6, len(played))
    assert seen == await guest.events(view["id"])
    assert own_plays(seen) == played


async def test_a_table_goes_on_after_a_refusal(guest):
    view = await on_turn(guest)
    async with guest.table(view["id"], after=view["seq"]) as table:
        assert await anext(table) == ([], view)
        await table.play({"card": view["hand"][0], "take": [view["hand"][0]]})
        with pytest.raises(ApiError) as refusal:
            await anext(table)
        assert refusal.value.code == "illegal_play"
        await table.play(view["legal"][0])
        assert own_plays((await anext(table)).events) == [view["legal"][0]["card"]]


async def test_a_table_that_is_ahead_of_the_server_starts_over(guest):
    view = await on_turn(guest)
    async with guest.table(view["id"], after=9999) as table:
        assert await anext(table) == (await guest.events(view["id"]), view)


async def test_refusals_carry_the_apis_code(guest, embedded):
    view = await on_turn(guest)
    async with Client(embedded.url) as stranger:
        for code in ("unauthorized", "not_found"):
            with pytest.raises(ApiError) as over_http:
                await stranger.view(view["id"])
            with pytest.raises(ApiError) as on_socket:
                async with stranger.table(view["id"]) as table:
                    await anext(table)
            assert over_http.value.code == on_socket.value.code == code
            await stranger.guest()


async def test_no_name_or_id_leads_to_another_route(embedded):
    name = f"Ana {secrets.token_hex(3)}"
    async with Client(embedded.url) as client:
        await client.sign_up(name, PASSWORD)
        match = (await client.invite())["id"]

        async def follow(id):
            async with client.table(id) as table:
                await anext(table)

        for call, value in (
            (client.statistics, f"{name}/ratings"),
            (client.own_ratings, ".."),
            (client.public_matches, ".."),
            (client.view, f"{match}/events"),
            (follow, f"{match}/events"),
        ):
            with pytest.raises(ApiError) as refusal:
                await call(value)
            assert refusal.value.code == "not_found", value


async def test_a_sign_up_whose_answer_is_lost_still_signs_in(wire):
    name = f"ñaña {secrets.token_hex(4)}"
    async with Client(wire.url) as first, Client(wire.url) as second:
        wire.break_at(b'"password"', arrives=True)
        await first.sign_up(name, PASSWORD)
        assert (await first.request("GET", "/v1/me"))["username"] == name
        wire.break_at(b'"password"', arrives=True)
        with pytest.raises(ApiError, match="username_taken"):
            await second.sign_up(name, "another password")
    assert wire.breaks == 2


async def test_the_reads_of_an_ended_match(embedded):
    async with Client(embedded.url) as client:
        await client.sign_up(f"ñaño {secrets.token_hex(4)}", PASSWORD)
        match = await client.start((await client.rivals())[0]["id"], cut=True)
        if (await client.cut(match["id"], "mi corte"))["status"] == "playing":
            await client.abandon(match["id"])
        assert (await client.record(match["id"]))["cut"] == "mi corte"
        assert await client.review(match["id"]) == {"plays": []}
        assert len((await client.standings(limit=1))["rows"]) <= 1
        assert await client.request("DELETE", "/v1/sessions/current") == {}


async def test_a_pasted_address_and_token_and_a_shared_session(guest, embedded):
    async with aiohttp.ClientSession() as shared:
        async with Client(f" {embedded.url}/ ", token=f"{guest.token}\r\n", session=shared) as same:
            assert (await same.request("GET", "/v1/me"))["guest"]
        assert not shared.closed
    with pytest.raises(ValueError, match="expected an address"):
        Client("localhost:8040")


async def test_a_dead_gateway_is_passed_over_or_given_up(embedded):
    dead, causes = url_of(LOOPBACK, free_port()), []
    async with Client(dead, embedded.url, on_retry=causes.append) as client:
        await client.guest()
        await client.rivals()
    assert len(causes) == 1
    async with Client(dead, patience=0.2) as client:
        with pytest.raises(UnreachableError, match=dead):
            await client.guest()
