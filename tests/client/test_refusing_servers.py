"""Answers that a well platform doesn't give, from a server that gives nothing else."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from cuarenta_client import ApiError, Client, UnreachableError
from cuarenta_client.runner import play_match


def serving(handler):
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", handler)
    return Server(app)


@pytest.mark.parametrize(
    ("status", "body", "error", "told"),
    [
        (429, '{"code": "rate_limited"}', ApiError, "rate_limited"),
        (503, '{"code": "unavailable"}', UnreachableError, "HTTP 503"),
        (200, "<html>", ApiError, "check the address"),
    ],
)
async def test_what_no_patience_would_cure_is_told_at_once(status, body, error, told):
    async def answer(_):
        return web.Response(status=status, text=body, headers={"Retry-After": "3600"})

    async with serving(answer) as server, Client(str(server.make_url(""))) as client:
        with pytest.raises(error, match=told):
            await client.guest()


async def test_a_table_leaves_a_gateway_that_is_cut_off(guest, embedded):
    match = await guest.invite()
    async with Client(embedded.url) as friend:
        await friend.guest()
        view = await friend.join(match["invite"])
        token = (guest, friend)[view["turn"] or 0].token
    async with Client(embedded.url, token=token) as direct:
        view = await direct.view(match["id"])
    if not view["legal"]:
        pytest.skip("the deal itself won the match")

    async def cut_off(request):
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.receive()
        await socket.send_json({"events": [], "view": view})
        async for _ in socket:
            await socket.send_json({"error": {"code": "unavailable"}})
        return socket

    async with (
        serving(cut_off) as server,
        Client(str(server.make_url("")), embedded.url, token=token) as client,
        client.table(view["id"], after=view["seq"]) as table,
    ):
        await anext(table)
        await table.play(view["legal"][0])
        assert (await anext(table)).events[0]["card"] == view["legal"][0]["card"]


@pytest.mark.parametrize("gateways", [1, 2])
async def test_a_table_waits_for_a_late_rival_on_its_socket(gateways):
    heard, view = [], {"seq": 1, "status": "playing", "legal": [{"card": "7H", "take": []}]}

    async def late(request):
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.receive()
        await socket.send_json({"events": [], "view": view})
        heard.append(await socket.receive_json())
        await socket.send_json({"events": [], "view": view | {"seq": 2, "legal": []}})
        for _ in range(3):
            await socket.send_json({"error": {"code": "unavailable"}})
        await socket.send_json({"events": [], "view": view | {"seq": 3}})
        heard.append(await socket.receive_json())
        await socket.send_json(
            {"events": [], "view": {"seq": 4, "status": "finished", "legal": []}}
        )
        return socket

    async with (
        serving(late) as server,
        Client(*[str(server.make_url(""))] * gateways, patience=0) as client,
        client.table("any") as table,
    ):
        async for turn in table.turns():
            await table.play(turn["legal"][0])
    assert [frame["play"]["seq"] for frame in heard] == [1, 3]


async def test_a_table_gives_up_on_a_server_that_refuses_every_socket_as_unavailable():
    async def refusing(request):
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.receive()
        await socket.send_json({"error": {"code": "unavailable"}})
        await socket.close(code=1013)
        return socket

    async with (
        serving(refusing) as server,
        Client(str(server.make_url("")), patience=0.2) as client,
        client.table("any") as table,
    ):
        with pytest.raises(UnreachableError, match="1013"):
            await anext(table)


async def test_a_long_poll_asks_again_while_the_rival_is_unavailable():
    answers = [web.json_response({"code": "unavailable"}, status=503) for _ in range(3)]

    async def late(_):
        return answers.pop() if answers else web.json_response({"seq": 3})

    async with serving(late) as server, Client(str(server.make_url(""))) as client:
        assert await client.view("any", wait=True) == {"seq": 3}


async def test_a_close_code_is_told_even_if_the_server_waits_for_no_answer():
    causes, gone = [], asyncio.Event()

    async def restarting(request):
        await (socket := web.WebSocketResponse(timeout=0)).prepare(request)
        await socket.receive()
        await socket.send_json({"events": [], "view": {"seq": 1, "status": "playing"}})
        await socket.close(code=1012)
        gone.set()
        return socket

    async with (
        serving(restarting) as server,
        Client(str(server.make_url("")), on_retry=causes.append) as client,
        client.table("any") as table,
    ):
        await anext(table)
        await gone.wait()
        await asyncio.sleep(0.1)  # The player thinks, and the connection's end arrives meanwhile.
        waiting = asyncio.create_task(anext(table))
        while not causes:
            await asyncio.sleep(0.01)
        waiting.cancel()
    assert causes[0] == "the socket closed with 1012"


async def test_a_newer_servers_frames_and_events_are_passed_over():
    async def newer(request):
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.receive()
        await socket.send_json({"chat": "hola"})
        await socket.send_json({"events": [{"seq": 1, "type": "toast"}], "view": ended})
        return socket

    ended = {"id": "any", "seq": 1, "status": "finished", "legal": []}
    async with serving(newer) as server, Client(str(server.make_url(""))) as client:
        assert await play_match(client, ended, pytest.fail) == ended
