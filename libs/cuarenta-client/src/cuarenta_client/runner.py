"""Playing one match on a server with a bot."""

import asyncio
from copy import deepcopy
from typing import cast

from .bots import Bot, BotError
from .client import Client
from .errors import ApiError
from .events import Event
from .types import Play, View


async def play_match(client: Client, view: View, bot: Bot) -> View:
    """The last view. As in the arena, the bot is told this deck's events."""
    if view.get("strangers"):
        view = await client.until_dealt(view)
    history: list[Event] = []
    async with client.table(view["id"]) as table:
        try:
            async for events, view in table:
                for event in events:
                    if event["type"] == "cards_dealt" and event["deal"] == 0:
                        history.clear()
                    history.append(event)
                await client.cut_if_asked(view)
                if view["legal"]:
                    # On a thread, so that the socket stays alive while a slow bot thinks.
                    chosen = await asyncio.to_thread(bot, deepcopy(view), history)
                    await table.play(cast("Play", chosen))
        except ApiError as refusal:
            if refusal.code in ("illegal_play", "invalid_request"):
                raise BotError(f"the bot made an illegal play: {refusal.message}") from None
            raise
    return table.view
