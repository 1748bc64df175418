"""The ai-rivals service, put together: turns in, plays out."""

import asyncio
import logging
from typing import Final, cast

from cuarenta_contracts import queries as q
from cuarenta_contracts.announcements import Turn
from cuarenta_contracts.base import Occupant
from cuarenta_contracts.commands import PlayCard
from cuarenta_contracts.topics import COMMANDS, TURNS
from cuarenta_rules import View, parse_record
from cuarenta_runtime.bus import Delivery, Outgoing, Subscription
from cuarenta_runtime.queries import Answerer
from cuarenta_runtime.service import Blueprint, Service, Wiring
from cuarenta_runtime.settings import Settings

from .roster import ROSTER

log = logging.getLogger(__name__)


def answer(turn: Turn) -> PlayCard:
    """The same turn gives the same command, id included, so a repeat is harmless."""
    from .player import choose_play

    play = choose_play(turn.rival, cast("View", turn.view), turn.history, bytes.fromhex(turn.dice))
    command = PlayCard(
        id=f"rival-{turn.seq}",
        match_id=turn.match_id,
        player=Occupant(id=turn.rival, kind="rival"),
        card=play["card"],
        take=tuple(play["take"]),
        seq=turn.seq,
    )
    fields = {"match_id": turn.match_id, "command_id": turn.command_id, "answer_id": command.id}
    log.debug("turn answered", extra=fields)
    return command


def build(wiring: Wiring[Settings]) -> Service:
    async def play(batch: list[Delivery[Turn]]) -> None:
        commands = await asyncio.to_thread(lambda: [answer(turn) for turn, _ in batch])
        await wiring.bus.publish([Outgoing(COMMANDS, each.match_id, each) for each in commands])

    async def roster(_: q.Nothing) -> q.Roster:
        return q.Roster(
            rivals=[
                q.Rival(
                    id=rival.id,
                    name=rival.name,
                    level=rival.level,
                    town=rival.town,
                    line={"es": rival.line_es, "en": rival.line_en},
                    style=rival.style,
                    rating=rival.rating,
                )
                for rival in ROSTER
            ]
        )

    async def review(question: q.ReviewQuestion) -> q.Review:
        from . import coach

        record = parse_record(question.record)
        return q.Review(plays=await asyncio.to_thread(coach.review, record, question.seat))

    return Service(
        subscriptions=[Subscription("ai-rivals", TURNS, play)],
        answerers=[Answerer(q.ROSTER, roster), Answerer(q.REVIEW, review)],
    )


BLUEPRINT: Final = Blueprint("ai-rivals", Settings, build)
