"""Plays each of the 14 rivals once, greedily: python examples/ladder_bot.py [URL]"""

import asyncio
import sys

from cuarenta_client import Client


async def climb(*url: str) -> None:
    async with Client(*url, on_retry=lambda why: print("Retrying:", why, file=sys.stderr)) as bot:
        await bot.guest()
        for rival in await bot.rivals():
            match = await bot.start(rival["id"])
            async with bot.table(match["id"]) as table:
                async for view in table.turns():
                    await table.play(max(view["legal"], key=lambda play: len(play["take"])))
            print(rival["level"], rival["name"], "{} to {}".format(*table.view["scores"]))


asyncio.run(climb(*sys.argv[1:]))
