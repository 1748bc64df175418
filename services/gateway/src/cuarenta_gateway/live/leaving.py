"""Ending what a player leaves behind when their account is gone."""

import asyncio
from contextlib import suppress

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import Occupant, RefusedError, UnavailableError
from cuarenta_runtime.queries import Peers

from .actions import Actions


async def leave_every_match(player: Occupant, peers: Peers, actions: Actions) -> None:
    """Abandon their live matches and end the offers to them."""
    with suppress(UnavailableError, TimeoutError):  # One that is missed ends by its timer.
        async with asyncio.timeout(3):
            question = q.MatchesQuestion(player=player.id, status="live", limit=100)
            live = [match.id for match in (await peers.ask(q.MATCHES, question)).matches]
            await asyncio.gather(*(actions.abandon_if_possible(id, player) for id in live))
            offers = (await peers.ask(q.OFFERS, q.PlayerQuestion(player=player.id))).match_ids
            await asyncio.gather(*(_expire(id, peers, actions) for id in offers))


async def _expire(offer: str, peers: Peers, actions: Actions) -> None:
    with suppress(RefusedError):
        outline = await peers.ask(q.OUTLINE, q.MatchQuestion(match_id=offer))
        if host := outline.seats[outline.host]:
            await actions.abandon_if_possible(offer, host, only_if_waiting=True, reason="expired")
