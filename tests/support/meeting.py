"""Strangers, spectators and tournaments, through the API."""

import asyncio
from contextlib import asynccontextmanager

from .api import OVER, Socket, eventually


async def ask_for_anyone(player, key=None, **game):
    return await player.ok("POST", "/v1/matches", {"anyone": True, **game}, 201, key=key)


async def strangers(anybody, kinds=("account", "account"), **game):
    """New players by seat, and seat 0's view of their live match."""
    while True:
        players = [await getattr(anybody, kind)() for kind in kinds]
        views = await asyncio.gather(*(ask_for_anyone(each, **game) for each in players))
        assert len({view["id"] for view in views}) == 1
        players = [players[[view["seat"] for view in views].index(n)] for n in range(len(kinds))]
        if (view := await turn_up(players[::-1], views[0]))["status"] not in OVER:
            return players, view


async def turn_up(players, view):
    """Each reads their view in turn, and the last one's is returned."""
    return [await player.get(f"/v1/matches/{view['id']}") for player in players][-1]


@asynccontextmanager
async def watching(anybody, view, after=0):
    async with anybody.session.ws_connect(f"{anybody.url}/v1/matches/{view['id']}/watch") as socket:
        await socket.send_json({"after": after})
        yield Socket(socket)


class Tournament:
    def __init__(self, organiser, id):
        self.organiser, self.id, self.path = organiser, id, f"/v1/tournaments/{id}"
        self.players = {}

    @classmethod
    async def made(cls, anybody, entries=0, **terms):
        organiser = await anybody.account()
        body = {"name": "Copa", "format": "knockout", "ruleset": "quito", "seats": 2, **terms}
        made = cls(organiser, (await organiser.ok("POST", "/v1/tournaments", body, 201))["id"])
        for _ in range(entries):
            await made.enter(*[await anybody.account() for _ in range(body["seats"] // 2)])
        return made

    async def enter(self, *players):
        for player, other in zip(players, players[::-1], strict=True):
            body = None if other is player else {"partner": other.username}
            await player.ok("POST", f"{self.path}/entries", body)
            self.players[player.username] = player

    async def start(self):
        return await self.organiser.ok("POST", f"{self.path}/start")

    async def read(self):
        return await self.organiser.get(self.path)

    async def until(self, wanted):
        async def check():
            return wanted(found := await self.read()) and found

        return await eventually(check)

    async def tables(self, round, count):
        def of_the_round(found):
            return [table for table in found["tables"] if table["round"] == round]

        return of_the_round(await self.until(lambda found: len(of_the_round(found)) == count))

    async def lose(self, table, seat):
        """With `cut`, no deal can end the match first."""
        await self.players[table["players"][seat]].abandon({"id": table["match"]})

    async def run(self, play):
        """Have `play` end each table as it is listed, and return the finished tournament."""
        seen = set()

        async def step():
            found = await self.read()
            new = [table for table in found["tables"] if table["match"] not in seen]
            seen.update(table["match"] for table in new)
            await asyncio.gather(*map(play, new))
            return found["status"] == "finished" and found

        return await eventually(step, timeout=200)
