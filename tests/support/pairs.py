"""Tables of the ruleset quito, through the API."""

import asyncio

from .api import OVER

QUITO = {"ruleset": "quito"}


async def open_table(host, others, **more):
    return await host.ok("POST", "/v1/matches", {**QUITO, "others": others, **more}, 201)


async def sit(player, view, **more):
    return await player.call("POST", f"/v1/invites/{view['invite']}", {**QUITO, **more})


async def dealt_table(anybody, kinds):
    """New players by seat, with `None` for a rival's, and the host's view of their live match."""
    rival = await anybody.rival()
    while True:
        players = [kind and await getattr(anybody, kind)() for kind in kinds]
        view = await open_table(players[0], ["friend" if who else rival for who in players[1:]])
        for friend in filter(None, players[1:]):
            await sit(friend, view)
        if (view := await players[0].get(f"/v1/matches/{view['id']}"))["status"] not in OVER:
            return players, view


async def finish_together(players, view):
    """Each person's frames."""
    return await asyncio.gather(*(player.finish(view) for player in players if player))
