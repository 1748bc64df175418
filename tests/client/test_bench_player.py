"""The benchmarks' own light client, whose figures mean nothing unless it really plays."""

from bench.deployment import until
from bench.load.paced_player import PacedPlayer
from bench.load.players import Tally, playing
from cuarenta_client import Client


async def test_it_leaves_a_match_finishes_the_next_and_times_the_answers(embedded):
    tally = Tally()

    async def two_ended():
        return tally.matches >= 2 or bool(tally.errors)

    async with Client(embedded.url) as client:
        await client.guest()
        player = PacedPlayer(client, embedded.url, "mama-rosa", tally, every=0.001)
        async with playing([player.play(0, first_match_plays=0)]):
            await until(two_ended, "two matches to end")
        ended = (await client.request("GET", "/v1/me/matches?status=ended"))["matches"]

    assert not tally.errors
    assert ended[-2]["status"] == "finished"
    # Half the plays are the rival's, and all but a few of those answer one of the player's.
    assert tally.plays * 0.4 - 1 <= len(tally.spans) <= tally.plays / 2
