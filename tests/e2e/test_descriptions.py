"""All that the server sends over whole matches, held to the OpenAPI and AsyncAPI files."""

import json
import re
from functools import cache

import pytest
from jsonschema_rs import ValidationError

from cuarenta_contracts.events import MODELS, TYPE_PREFIX
from tests.support.api import PASSWORD, Caller, events_in, eventually, friends, seated
from tests.support.described import validator
from tests.support.installing import ROOT
from tests.support.meeting import Tournament, watching
from tests.support.pairs import open_table, sit
from tests.support.puzzles import todays

OPENAPI, ASYNCAPI = "openapi.json", "asyncapi-socket.json"
PATHS = json.loads((ROOT / "docs" / OPENAPI).read_bytes())["paths"]
SOCKET = json.loads((ROOT / "docs" / ASYNCAPI).read_bytes())


def frames_of(action):
    names = (each["$ref"].rpartition("/")[2] for each in SOCKET["operations"][action]["messages"])
    messages = SOCKET["channels"][action.partition("_")[2] or "stream"]["messages"]
    return validator(ASYNCAPI, {"oneOf": [messages[name]["payload"] for name in names]})


@cache
def answers_of(method, route, status):
    responses = PATHS[route][method]["responses"]
    [content] = (responses.get(str(status)) or responses["4XX"])["content"].values()
    return validator(OPENAPI, content["schema"])


@pytest.fixture
def answered(monkeypatch):
    """Checks every JSON answer that a `Caller` gets, and gathers the routes that gave one."""
    routes, call = set(), Caller.call

    async def checked(self, method, path, *args, **options):
        answer = await call(self, method, path, *args, **options)
        if isinstance(answer.body, dict):
            bare = path.partition("?")[0]
            [route] = (r for r in PATHS if re.fullmatch(re.sub(r"{\w+}", "[^/]+", r), bare))
            answers_of(method.lower(), route, answer.status).validate(answer.body)
            routes.add((method.lower(), route, answer.status < 300))
        return answer

    monkeypatch.setattr(Caller, "call", checked)
    return routes


async def at_a_table_of_four(anybody):
    host, leaver, rival = await anybody.guest(), await anybody.guest(), await anybody.rival()
    view = await open_table(host, [rival, "friend", "friend"], cut=True)
    path = f"/v1/matches/{view['id']}"
    await host.ok("DELETE", f"{path}/rivals/1")
    await host.ok("POST", f"{path}/seat", {"seat": 1})
    for _ in range(2):
        await host.ok("POST", f"{path}/rivals", {"rival": rival})
    await sit(leaver, view)

    async def is_handed_over():
        return (await host.call("POST", f"{path}/takeovers", {"seat": 3})).status == 200

    await eventually(is_handed_over)
    await host.abandon(view)
    return await host.finish(view)


async def run_a_tournament(anybody):
    tournament = await Tournament.made(anybody, 5, format="swiss", cut=True, manual=True)
    organiser, path = tournament.organiser, tournament.path
    await organiser.ok("DELETE", f"{path}/entries/1")
    await [*tournament.players.values()][-1].ok("DELETE", f"{path}/entries")
    await tournament.start()
    [table] = await tournament.tables(1, 1)
    events = await tournament.players[table["players"][0]].events({"id": table["match"]})
    await organiser.ok("POST", f"{path}/settlements", {"match": table["match"], "winner": 1})
    await tournament.until(lambda found: found["waiting"])
    for act in ("pause", "resume", "entries/1/readmission", "rounds", "cancel"):
        await organiser.ok("POST", f"{path}/{act}")
    pairs = await Tournament.made(anybody, 1, seats=4, listed=True)
    change = {"out": next(iter(pairs.players)), "in": organiser.username}
    await pairs.organiser.ok("POST", f"{pairs.path}/entries/1/substitutions", change)
    await organiser.get("/v1/me/tournaments")
    await anybody.get("/v1/lobby")
    view = await tournament.players[table["players"][0]].get(f"/v1/matches/{table['match']}")
    return [{"events": events, "view": view}]


async def test_every_answer_and_every_event_is_as_described(
    anybody, answered, start_platform, visit
):
    player, view = await seated(anybody)
    assert (await player.play(view, {"card": "9Z"})).refusal == (422, "invalid_request")
    await player.play(view)
    frames, match = await player.finish(view), f"/v1/matches/{view['id']}"

    host, friend, view = await friends(anybody, cut=True)
    for each in (host, friend):
        await each.ok("POST", f"/v1/matches/{view['id']}/cut", {"text": "ya"})
    await host.call("POST", f"/v1/matches/{view['id']}/abandon")
    frames += await friend.finish(view)
    left = await player.abandon(await player.start(cut=True))
    frames += await player.finish(left)
    for method in ("POST", "GET"):
        await host.ok(method, f"/v1/matches/{view['id']}/rematch")
    await anybody.get(f"/v1/invites/{(await host.invite())['invite']}")

    await player.row(played=1)
    for record in (await player.record(left), await player.get(f"{match}/record")):
        await anybody.ok("POST", "/v1/replays", record)

    async def reviewed():  # The coach is busy while the engine is compiled.
        return (await player.call("GET", f"{match}/review")).status == 200

    await eventually(reviewed, timeout=200)
    for path in (
        *(f"{match}/{part}" for part in ("events", "players", "result")),
        *("/v1/me", "/v1/me/matches", "/v1/me/rivals", f"/v1/players/{player.username}"),
        *("/v1/limits", "/v1/seasons", "/v1/seasons/current/standings", "/readyz"),
        "/v1/me/daily-limit",
        *("/v1/notice", "/v1/privacy", "/v1/me/export"),
    ):
        await player.get(path)
    await host.get("/v1/me/matches")
    puzzle = await todays(player)
    await player.ok("POST", f"{puzzle.path}/lines", {"plays": [puzzle.best]})
    await player.get("/v1/me/streak")
    impatient = start_platform("embedded", env={"CUARENTA_AWAY_SECONDS": 0.1})
    frames += await at_a_table_of_four(visit(impatient))
    frames += await run_a_tournament(anybody)
    for path in (f"{match}/public", f"{match}/public/players", "/v1/ratings"):
        await anybody.get(path)
    await anybody.get(f"/v1/players/{player.username}/ratings")
    await anybody.get(f"/v1/players/{player.username}/matches")
    await host.get(f"/v1/invites/{(await host.invite(invitee=player.username))['invite']}")
    for path in ("/v1/me/invites", "/v1/me/challenges"):
        await player.get(path)
    await anybody.sign_in(player.username)
    secret = {"username": player.username, "password": PASSWORD}
    code = (await player.ok("POST", "/v1/me/recovery-code", {"password": PASSWORD}, 201))[
        "recovery_code"
    ]
    await anybody.ok("POST", "/v1/recoveries", secret | {"code": code}, 201)
    await friend.ok("POST", "/v1/me/account", secret | {"username": f"{player.username}2"}, 201)

    described = {
        (method, route, True)
        for route, methods in PATHS.items()
        for method, operation in methods.items()
        for answer in operation["responses"].values()
        if "application/json" in answer.get("content", {})
    }
    assert described - answered == set()
    sent = frames_of("send")
    for frame in frames:
        sent.validate(frame)
    of_matches = {each for each in MODELS if not each.startswith("cuarenta.tournament_")}
    unseen = of_matches - {TYPE_PREFIX + event["type"] for event in events_in(frames)}
    # Those depend on the deal, a slow player, a guest's sign-up, an organiser or a challenge.
    rare = ("muerte_subita", "deck_ended", "reserve_used", "player_signed_up", "match_stopped")
    rare += ("clock_paused", "clock_resumed", "invite_declined")
    assert unseen <= {TYPE_PREFIX + name for name in rare}


async def test_each_kind_of_frame_is_as_described(anybody):
    host, _, view = await friends(anybody)
    sent, received = frames_of("send"), frames_of("receive")
    unseen = {"view", "presence", "pong", "error"}
    first = {"token": host.token, "after": 0, "presence": True}
    async with host.socket(view, first=False) as socket:
        for frame in (first, {"ping": True}, {"play": {"card": "7H", "seq": 0}}):
            received.validate(frame)
            await socket.raw.send_json(frame)
        while unseen:
            sent.validate(frame := await socket.read())
            unseen -= frame.keys()
    frames_of("receive_watch").validate({"after": 0})
    async with watching(anybody, view) as socket:
        frames_of("send_watch").validate(await socket.read())


@pytest.mark.parametrize(
    "event",
    [
        {"seq": 1, "type": "card_played", "seat": 0, "card": "7H"},
        {"seq": 1, "type": "dealer_drawn", "dealer": "0"},
        {"seq": 1, "type": "muerte_subita", "stock": []},
    ],
)
def test_a_missing_a_mistyped_and_an_unlisted_field_are_noticed(event):
    events = answers_of("get", "/v1/matches/{id}/events", 200)
    events.validate({"events": [{"seq": 1, "type": "muerte_subita"}]})
    with pytest.raises(ValidationError):
        events.validate({"events": [event]})


async def test_the_server_gives_the_files_that_are_published(anybody):
    assert (await anybody.get("/openapi.json"))["paths"] == PATHS
    assert await anybody.get("/asyncapi.json") == SOCKET
