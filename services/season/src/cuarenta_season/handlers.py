"""What season does with its messages: store the effect, and only then say so."""

import asyncio
import logging

from prometheus_client import Counter

from cuarenta_contracts.announcements import (
    AccountDeleted,
    AccountForgotten,
    AccountNews,
    MatchResult,
)
from cuarenta_contracts.commands import ConfirmResult
from cuarenta_contracts.topics import ACCOUNTS, COMMANDS
from cuarenta_runtime.bus import Bus, Delivery, Outgoing

from .projection import Projection
from .verdicts import score

log = logging.getLogger(__name__)

COUNTED = Counter("cuarenta_results_counted", "Results added to the standings")
SET_ASIDE = Counter("cuarenta_results_set_aside", "Results that their own record contradicts")


async def handle_results(
    projection: Projection, bus: Bus, batch: list[Delivery[MatchResult]]
) -> None:
    verdicts = []
    for result, _ in batch:
        if verdict := score(result):
            verdicts.append(verdict)
        else:
            log.warning("a result's ruleset is unknown", extra={"match_id": result.match_id})
        await asyncio.sleep(0)  # A replay takes milliseconds, and reads are waiting.

    for result, points, set_aside in await projection.take_in(verdicts):
        fields = {"match_id": result.match_id, "command_id": result.command_id}
        if set_aside:
            SET_ASIDE.inc()
            log.error("result set aside", extra={**fields, "cause": set_aside})
        else:
            COUNTED.inc()
            log.info("result counted", extra={**fields, "points": points})
    ids = [verdict.result.match_id for verdict in verdicts]
    await bus.publish([Outgoing(COMMANDS, id, ConfirmResult(match_id=id)) for id in ids])


async def handle_account_news(
    projection: Projection, bus: Bus, batch: list[Delivery[AccountNews]]
) -> None:
    if players := [news.player for news, _ in batch if isinstance(news, AccountDeleted)]:
        await projection.forget(players)
        await bus.publish([Outgoing(ACCOUNTS, id, AccountForgotten(player=id)) for id in players])
