"""A guest signs up at the table while match can't be told."""

import asyncio

from cuarenta_contracts.base import Occupant

from .test_sequences import on_turn, play_once, stored

ANA = Occupant(id="ana", kind="account")


async def sign_up(player):
    """What the route does once the account is stored."""
    player.who = ANA
    await player.attempt(lambda parts: parts.keeping.keep_live_matches(ANA))


def test_the_match_is_kept_once_match_is_back(stage):
    async def story(world):
        ana = await on_turn(world, "guest")
        world.stop("match")
        await sign_up(ana)
        await asyncio.sleep(20)
        assert not (await stored(world, ana)).kept

        world.start("match")
        await asyncio.sleep(20)
        assert (await stored(world, ana)).kept

    stage.run(story)


def test_a_note_that_came_too_late_is_sent_again(stage):
    async def story(world):
        ana = await on_turn(world, "guest")
        world.clock_errors["gateway"] = -60  # Every command's deadline has passed.
        await sign_up(ana)
        assert not (await stored(world, ana)).kept

        world.clock_errors.clear()
        await asyncio.sleep(5)
        assert (await stored(world, ana)).kept

    stage.run(story)


def test_the_next_play_keeps_it_if_the_gateway_was_lost_too(stage):
    async def story(world):
        ana = await on_turn(world, "guest")
        world.stop("match")
        await sign_up(ana)
        world.restart("gateway")
        world.start("match")
        await asyncio.sleep(10)

        view = await play_once(ana)
        assert view["kept"] and len(view["hand"]) == len(ana.view["hand"]) - 1
        await asyncio.sleep(5)
        match = await stored(world, ana)
        assert match.began_as_guest("ana") and not match.rival_on_turn

    stage.run(story)
