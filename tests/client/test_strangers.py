"""The Python client's wait for strangers."""

import asyncio

from cuarenta_client import Client
from cuarenta_client.runner import play_match


async def test_a_bot_whose_stranger_never_comes_goes_on_searching_and_plays(start_platform):
    url = start_platform("embedded", env={"CUARENTA_ARRIVAL_SECONDS": 8}).url
    async with Client(url) as bot, Client(url) as ghost, Client(url) as later:
        for each in (bot, ghost, later):
            await each.guest()
        missed, _ = await asyncio.gather(bot.find_strangers(), ghost.find_strangers())

        async def play(client, view):
            return await play_match(client, view, lambda view, _: view["legal"][0])

        async def come_later():
            return await play(later, await later.find_strangers())

        own, theirs = await asyncio.gather(play(bot, missed), come_later())
        assert own["id"] == theirs["id"] != missed["id"] and own["status"] == "finished"
        assert (await bot.view(missed["id"]))["outcome"]["cause"] == "no_show"
