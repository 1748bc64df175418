"""Seeded fuzzing of what comes from outside. FUZZ_EXAMPLES makes a run longer."""

import asyncio
import json
import os
import random
import subprocess
import sys

import pytest

from tests.support.api import seated
from tests.support.mangling import mangle
from tests.support.meeting import Tournament

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 8))


@pytest.fixture(scope="module")
def platform(cluster):
    return cluster  # PostgreSQL is the stricter store: it takes no NUL and no lone surrogate.


@pytest.mark.timeout(EXAMPLES * 40)
async def test_schemathesis_finds_no_failure_and_no_answer_outside_the_description(
    anybody, tmp_path
):
    player, view = await seated(anybody)
    ended = await player.abandon(await player.start(cut=True))
    copa = await player.ok("POST", "/v1/tournaments", {"name": "Copa", "format": "swiss"}, 201)
    (tmp_path / "schemathesis.toml").write_text(
        f"[dictionaries.matches]\nvalues = {json.dumps([view['id'], ended['id'], copa['id']])}\n"
        '[dictionaries.seasons]\nvalues = ["current"]\n'
        '[parameters]\n"path.id" = { dictionary = "matches", probability = 0.7 }\n'
        '"path.season" = { dictionary = "seasons", probability = 0.7 }\n'
    )
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    run = await asyncio.to_thread(
        subprocess.run,
        [
            *(sys.executable, "-c", "from schemathesis.cli import schemathesis as main; main()"),
            *("run", f"{anybody.url}/openapi.json", "--seed", "40", "--phases", "fuzzing"),
            *("--max-examples", str(EXAMPLES), "--request-timeout", "30"),
            *("--checks", f"{checks},response_schema_conformance"),
            *("--header", f"Authorization: Bearer {player.token}"),
            # One would end the token; the other is 503 while the engine is being compiled.
            *("--exclude-operation-id-regex", "^(sign_out|review)$"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert (await player.call("GET", "/v1/me")).status == 200


async def test_no_mangled_body_gets_a_500(anybody):
    player, view = await seated(anybody)
    cutting, dice = await player.start(cut=True), random.Random(40)
    record = await player.record(await player.abandon(await player.start(cut=True)))
    tournament = await Tournament.made(anybody, seats=4)
    bodies = {
        "/v1/tournaments": {"name": "Copa", "format": "swiss", "rounds": 3, "best_of": 3},
        f"{tournament.path}/entries": {"partner": tournament.organiser.username},
        f"{tournament.path}/settlements": {"match": view["id"], "winner": 1},
        "/v1/accounts": {"username": player.username, "password": "corta"},
        "/v1/sessions": {"username": player.username, "password": "no es esta"},
        "/v1/matches": {"rival": "nadie", "friend": False, "cut": True},
        f"/v1/matches/{view['id']}/plays": {"card": "7H", "take": ["7D"], "seq": 1},
        f"/v1/matches/{cutting['id']}/cut": {"text": "hola"},
        "/v1/replays": record,
    }
    for path, body in bodies.items():
        for _ in range(EXAMPLES * 6):
            data = mangle(body, dice)
            assert (await player.call("POST", path, data=data)).status < 500, (path, data)


async def test_every_mangled_frame_is_answered(anybody, platform):
    (player, view), dice = await seated(anybody), random.Random(40)
    play = {"play": {"card": "7H", "take": ["7D"], "seq": 1}}
    async with player.socket(view) as socket:
        await socket.read()
        for _ in range(EXAMPLES * 40):
            await socket.raw.send_bytes(data := mangle(play, dice))
            assert (await socket.read())["error"]["code"] in ("invalid_request", "stale_seq"), data
    for _ in range(EXAMPLES * 6):
        async with player.socket(view, first=False) as socket:
            await socket.raw.send_bytes(data := mangle({"token": "t", "after": 0}, dice))
            codes, closed = await socket.ending()
            assert closed == 1008 and codes[0] in ("invalid_request", "unauthorized"), data
    assert await player.get(f"/v1/matches/{view['id']}") == view
    assert "Traceback" not in platform.logs("gateway-*")
