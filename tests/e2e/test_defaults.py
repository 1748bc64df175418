"""The installed command as a newcomer runs it: with no settings, so with its rate limits on."""

import asyncio
import sys
from pathlib import Path

from tests.support import Platform
from tests.support.api import events_in, friends, seated

INSTALLED = [Path(sys.executable).with_name("cuarenta")]


async def test_the_installed_command_plays_a_rival_and_a_friend(mode, visit, tmp_path):
    # On the test run's shared servers, a cluster would need settings that say where they are.
    with Platform(mode, tmp_path, own_servers=True, command=INSTALLED) as platform:
        anybody = visit(platform)
        player, view = await seated(anybody)
        await play_to_the_end(player, view)
        assert (await player.row(played=1))["played"] == 1

        host, friend, view = await friends(anybody)
        ends = await asyncio.gather(play_to_the_end(host, view), play_to_the_end(friend, view))
        assert ends[0]["scores"] == ends[1]["scores"]


async def play_to_the_end(player, view):
    """The last view. A refusal on the socket, such as `rate_limited`, fails the test."""
    frames = await player.finish(view)
    assert events_in(frames) == await player.events(view)
    assert frames[-1]["view"]["status"] == "finished"
    return frames[-1]["view"]
