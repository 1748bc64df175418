"""The ai-rivals service, put together: turns in, plays out."""

from typing import Final

from cuarenta_contracts import queries as q
from cuarenta_runtime.queries import QueryHandler
from cuarenta_runtime.service import Blueprint, Service, Wiring
from cuarenta_runtime.settings import Settings

from .puzzles.queries import puzzle_handlers
from .reviews import Reviewer
from .roster import ROSTER
from .subscribers import create_router
from .turns import TurnTaker
from .warmup import Warmup


async def _roster(_: q.Nothing) -> q.Roster:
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


def build(wiring: Wiring[Settings]) -> Service:
    warmup = Warmup()
    reviewer = Reviewer(warmup)
    router = create_router(TurnTaker(warmup), wiring.bus, wiring.settings)
    return Service(
        subscriptions=router.subscriptions,
        query_handlers=[
            QueryHandler(q.ROSTER, _roster),
            QueryHandler(q.REVIEW, reviewer.answer),
            *puzzle_handlers(),
        ],
        serve=warmup.serve,
    )


BLUEPRINT: Final = Blueprint("ai-rivals", Settings, build)
