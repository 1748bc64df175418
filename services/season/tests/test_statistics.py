"""What the statistics make of a match's last event."""

import pytest

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.events import Event
from cuarenta_rules import Game
from cuarenta_runtime.queries import LocalPeers, QueryHandler
from cuarenta_season.statistics.projection import Statistics

PLAYERS = [{"id": "ana", "kind": "account"}, {"id": "beto", "kind": "account"}]


async def all_exist(asked):
    return asked


async def counted(**data):
    data = {"seq": 9, "record": Game("40").record().to_json(), "players": PLAYERS} | data
    event = Event(id="m:9", type="", subject="m", time=0, data=data)
    gateway = LocalPeers([QueryHandler(q.EXISTING_ACCOUNTS, all_exist)])
    tallies = (await Statistics(gateway).prepare([event])).tallies
    return {player: dict(+counts) for (player, _), counts in tallies.items()}


async def test_a_ruling_is_a_win_and_a_loss_and_a_voided_match_is_nothing():
    ruled = await counted(type="match_stopped", reason="ruling", winner=1, results=["lost", "won"])
    assert ruled == {"ana": {"matches": 1, "losses": 1}, "beto": {"matches": 1, "wins": 1}}
    assert await counted(type="match_stopped", reason="voided", results=["none", "none"]) == {}


async def test_an_ending_that_1_x_left_on_the_topic_waits_to_be_read_from_the_history():
    with pytest.raises(UnavailableError, match="without results"):
        await counted(type="match_abandoned", seat=0, player="ana")
