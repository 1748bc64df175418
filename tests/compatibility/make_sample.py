"""Writes a sample of what today's code stores and publishes to the file named, which must be new.

Add one to `samples` whenever a format changes, and never edit an old one.
"""

import asyncio
import json
import os
import signal
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from threading import Thread

import aiohttp

from cuarenta import embedded
from cuarenta.ports import LOOPBACK, free_port, url_of
from cuarenta_runtime.memory_bus import MemoryBus
from tests.support import http_get, wait_until
from tests.support.api import PASSWORD, Caller, eventually, friends, seated
from tests.support.meeting import Tournament, strangers
from tests.support.pairs import open_table, sit


async def has_statistics(player):
    return (await player.get(f"/v1/players/{player.username}"))["matches"]


async def play_in_pairs(anybody):
    """Returns an account whose seat a rival took over, in a match that was then finished."""
    host, leaver, rival = await anybody.guest(), await anybody.account(), await anybody.rival()
    view = await open_table(host, [rival, "friend", "friend"])
    await host.ok("POST", f"/v1/matches/{view['id']}/rivals", {"rival": rival, "seat": 3})
    await sit(leaver, view)
    await leaver.abandon(view)
    await host.finish(view)
    await host.ok("POST", f"/v1/matches/{view['id']}/rematch")
    return leaver


async def meet_others(anybody):
    """Returns an account with a rating, and the paths of that and of a finished tournament."""
    (leaver, winner), view = await strangers(anybody)
    await leaver.abandon(view)
    await eventually(lambda: has_statistics(winner))
    tournament = await Tournament.made(anybody, 3, format="swiss", cut=True)
    await tournament.start()
    await tournament.run(lambda table: tournament.lose(table, 0))
    return winner, ["/v1/ratings", f"/v1/players/{winner.username}/ratings", tournament.path]


async def challenge_and_puzzle(anybody, player):
    """Leaves `player` with a declined challenge, a waiting one and an answer to the puzzle."""
    declined = await (await anybody.account()).invite(invitee=player.username)
    await player.ok("POST", f"/v1/invites/{declined['invite']}/decline", status=204)
    await (await anybody.account()).invite(invitee=player.username)
    puzzle = await player.get("/v1/puzzles/today")
    await player.ok("POST", f"/v1/puzzles/{puzzle['id']}/answers", puzzle["view"]["legal"][0])
    return ["/v1/me/invites", "/v1/me/challenges", "/v1/me/streak"]


async def play(url):
    """Returns each player's token with the API's answers to them."""
    async with aiohttp.ClientSession() as session:
        anybody = Caller(session, url)
        player, won = await seated(anybody)
        await player.finish(won)
        await player.row(1)
        live = await player.turn(await player.start())
        await player.play(live | {"seq": 1}, key="refused")
        await player.play(live, key="stored")
        await player.turn(live)

        host, guest, left = await friends(anybody, cut=True)
        async with host.socket(left, presence=True):
            for who in (host, guest):
                await who.ok("POST", f"/v1/matches/{left['id']}/cut", {"text": "ñ"})
        await guest.abandon(left)
        await host.ok("POST", "/v1/me/bot", {"password": PASSWORD}, 204)
        await host.invite()
        await (await anybody.account()).ok("DELETE", "/v1/me", {"password": PASSWORD}, 204)

        leaver = await play_in_pairs(anybody)
        rated, its_paths = await meet_others(anybody)
        its_paths += await challenge_and_puzzle(anybody, rated)

        await eventually(lambda: has_statistics(host))
        await eventually(lambda: has_statistics(leaver))

        told = []
        for who in (player, host, guest, leaver, rated):
            paths = ["/v1/me", "/v1/me/matches", "/v1/me/rivals", *its_paths * (who is rated)]
            paths += [f"/v1/players/{who.username}"] * bool(who.username)
            for match in (await who.get("/v1/me/matches"))["matches"]:
                parts = ["", "/events"] + ["/record"] * (match["ended_at"] is not None)
                paths += [f"/v1/matches/{match['id']}{part}" for part in parts]
            paths.append(
                f"/v1/seasons/{(await who.get('/v1/seasons'))['seasons'][0]['id']}/standings"
            )
            answers = {path: await who.get(path) for path in paths}
            told.append({"token": who.token, "username": who.username, "answers": answers})
        return told


def tables_in(file):
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: [dict(row) for row in database.execute(f"SELECT * FROM {name}")]
            for (name,) in names
        }


def main(target):
    folder, port, sent, told = Path(tempfile.mkdtemp()), free_port(), {}, []
    publish = MemoryBus.publish

    async def keep_one_of_each(bus, messages):
        for outgoing in (messages := list(messages)):
            if outgoing.topic.public:
                entry = {"topic": outgoing.topic.name, "value": json.loads(outgoing.encode())}
                sent.setdefault(entry["value"]["type"], entry)
        await publish(bus, messages)

    def visit():
        try:
            url = url_of(LOOPBACK, port)
            wait_until(lambda: http_get(f"{url}/readyz")[0] == 200, "the platform")
            told.extend(asyncio.run(play(url)))
        finally:
            os.kill(os.getpid(), signal.SIGTERM)

    MemoryBus.publish = keep_one_of_each
    os.environ["CUARENTA_HEARTBEAT_SECONDS"] = "0.2"
    os.environ["CUARENTA_PAIRING_SECONDS"] = "0.2"
    Thread(target=visit).start()
    embedded.serve(LOOPBACK, port, folder, "-" * 32)
    sample = {
        "made_at": max(file.stat().st_mtime for file in folder.iterdir()),
        "stored": {file.stem: tables_in(file) for file in sorted(folder.glob("*.db"))},
        "messages": list(sent.values()),
        "told": told,
    }
    assert told
    with target.open("x", encoding="utf-8") as file:
        json.dump(sample, file, ensure_ascii=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
