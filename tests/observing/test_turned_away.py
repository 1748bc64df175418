"""An operator goes from a player's 503 to its cause, at the default level of the log."""

import aiohttp
import pytest

from cuarenta.ports import LOOPBACK, free_port, url_of
from tests.support import http_get
from tests.support.api import Caller, eventually
from tests.support.meeting import ask_for_anyone


async def test_only_a_player_counts_as_turned_away_and_the_log_has_the_id(start_platform):
    port = free_port()
    env = {"CUARENTA_INTERNAL_PORT": port, "CUARENTA_MAX_LIVE_MATCHES": 1}
    platform = start_platform("embedded", env=env | {"CUARENTA_SWEEP_SECONDS": 0.2})

    def turned_away():
        lines = http_get(f"{url_of(LOOPBACK, port)}/metrics")[1].splitlines()
        counts = [line for line in lines if line.startswith("cuarenta_refusals_total")]
        return [line for line in counts if not line.endswith(" 0.0")]

    assert turned_away() == []
    async with aiohttp.ClientSession() as session:
        player = await Caller(session, platform.url).guest()
        with pytest.raises(TimeoutError):  # Hanging up during pairing is the player's own choice.
            await session.post(
                f"{platform.url}/v1/matches",
                json={"anyone": True},
                headers={"Authorization": f"Bearer {player.token}"},
                timeout=aiohttp.ClientTimeout(total=1),
            )
        await ask_for_anyone(player)
        assert turned_away() == []

        async def refusal():
            answer = await player.call("POST", "/v1/matches", {"rival": await player.rival()})
            return answer.status == 503 and answer.body

        id = (await eventually(refusal))["id"]
    [line] = [line for line in platform.logs().splitlines() if id in line]
    assert "overload" in line
    assert turned_away() == ['cuarenta_refusals_total{cause="overload",code="unavailable"} 1.0']
