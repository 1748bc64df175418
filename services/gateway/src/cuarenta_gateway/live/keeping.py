"""Keeping the live matches of a guest who has made an account."""

import asyncio
import logging
from contextlib import suppress

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import Occupant, RefusedError, UnavailableError
from cuarenta_runtime.queries import Peers

from .actions import Actions

log = logging.getLogger(__name__)


async def keep_live_matches(player: Occupant, peers: Peers, actions: Actions) -> None:
    """The account exists by now, so an outage of match must not make the sign-up look failed."""
    try:
        async with asyncio.timeout(3):
            question = q.MatchesQuestion(player=player.id, status="live", limit=100)
            for match in (await peers.ask(q.MATCHES, question)).matches:
                with suppress(RefusedError):  # It has just ended, or knows already.
                    await actions.note_sign_up(match.id, player)
    except (UnavailableError, TimeoutError):
        log.warning("a new account's matches were not told", extra={"player": player.id})
