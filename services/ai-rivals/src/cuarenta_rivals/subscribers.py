"""The service's FastStream subscriber: turns in, plays out."""

from cuarenta_contracts.announcements import Turn
from cuarenta_contracts.topics import COMMANDS, TURNS
from cuarenta_runtime.bus import Bus, Outgoing
from cuarenta_runtime.kafka.router import ServiceRouter
from cuarenta_runtime.settings import Settings

from .turns import TurnTaker


def create_router(taker: TurnTaker, bus: Bus, settings: Settings) -> ServiceRouter:
    router = ServiceRouter("ai-rivals", settings)

    # A batch is whatever has arrived, and one search answers all of its turns.
    @router.subscriber(TURNS, batch=True, max_records=500)
    async def on_turns(turns: list[Turn]) -> None:
        plays = await taker.answer(turns)
        await bus.publish([Outgoing(COMMANDS, play.match_id, play) for play in plays])

    return router
