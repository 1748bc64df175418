"""The projection and its reads, on both databases."""

import random
from collections import defaultdict

import pytest

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.events import Event
from cuarenta_rules import TEMPORADA, Game, Standing, ranks, season_points
from cuarenta_runtime.migrations import migrate
from cuarenta_runtime.queries import LocalPeers, QueryHandler
from cuarenta_season.accounts import forget
from cuarenta_season.service import BLUEPRINT, projectors_for
from cuarenta_season.settings import SeasonSettings
from cuarenta_season.standings.calendar import Calendar
from cuarenta_season.standings.projection import Standings
from cuarenta_season.standings.queries import StandingsQueries
from cuarenta_season.standings.results import Result

NOW = 1798164268.0
SETTINGS = SeasonSettings(secret="-" * 32)


async def test_every_page_and_own_rank_agree_with_the_rules_order(database):
    await migrate(database, "season", BLUEPRINT.migrations)
    projector, dice = (
        projectors_for(database, LocalPeers(), SETTINGS)["standings"],
        random.Random(40),
    )
    reads = StandingsQueries(database, Calendar(SETTINGS), lambda: NOW)
    expected, results = defaultdict(Standing), []
    for number in range(150):
        player, outcome = f"p{dice.randrange(60)}", dice.choice(["win", "loss", "abandoned"])
        # Enough for totals in several bands.
        points = season_points(outcome, TEMPORADA) * dice.choice([1, 1, 16])
        results.append(Result(f"m{number}", player, NOW, "nina", outcome, points))
        expected[player] = expected[player].after(outcome, points)
    async with projector.writing() as transaction:
        await projector.projection.store(transaction, results[:100])
    await forget([projector], [gone := results[0].player])
    async with projector.writing() as transaction:
        forged = Result("m", "ana", NOW, "nina", "win", set_aside="forged")
        await projector.projection.store(transaction, [*results, forged])
    del expected[gone]

    rows, cursor = [], ""
    while cursor is not None:
        page = await reads.page(q.PageQuestion(season="current", limit=7, cursor=cursor))
        rows, cursor = rows + page.rows, page.next
    assert page.players == len(rows) == len(expected)
    assert {r.player: Standing(r.points, r.wins, r.losses, r.abandoned) for r in rows} == expected
    assert [row.rank for row in rows] == sorted(ranks(expected.values()))
    assert {r.player: r.rank for r in rows} == dict(
        zip(expected, ranks(expected.values()), strict=True)
    )
    for row in rows[::5]:
        assert (await reads.own_row(q.RowQuestion(season="2026-12", player=row.player))).row == row


@pytest.fixture(scope="module")
def game():
    game = Game("40")
    while game.legal:
        game.play(**game.legal[0])
    return game


async def all_exist(asked):
    return asked


async def result_of(game, wins=True, claim=None, edit=None):
    players = [{"id": "ana", "kind": "account"}, {"id": "r", "kind": "rival"}]
    data = game.history(0)[-1] | {"seq": 1, "record": game.record().to_json() | (edit or {})}
    data |= {"players": players if wins == (game.state.winner == 0) else players[::-1]}
    event = Event(id="m:1", type="", subject="m", time=NOW, data=data | (claim or {}))
    gateway = LocalPeers([QueryHandler(q.EXISTING_ACCOUNTS, all_exist)])
    [result] = await Standings(gateway, Calendar(SETTINGS)).prepare([event])
    return result


async def test_a_result_earns_what_its_record_shows(game):
    assert await result_of(game) == Result("m", "ana", NOW, "r", "win", 3)
    assert await result_of(game, wins=False) == Result("m", "ana", NOW, "r", "loss", 1)


@pytest.mark.parametrize(
    ("claim", "edit", "cause"),
    [
        ({"winner": 2}, {}, "winner: the record gives"),
        ({"scores": [40, 40]}, {}, "not [40, 40]"),
        ({}, {"plays": []}, "gives None"),
        ({}, {"commitment": "00"}, "bad_shuffle"),
        ({}, {"plays": [], "start": [38, 0]}, "0-0"),
    ],
)
async def test_a_result_that_its_record_contradicts_is_set_aside(game, claim, edit, cause):
    result = await result_of(game, claim=claim, edit=edit)
    assert result.points == 0 and cause in result.set_aside


async def test_an_unknown_ruleset_waits_for_a_later_release(game):
    with pytest.raises(UnavailableError, match="parejas"):
        await result_of(game, edit={"ruleset": "parejas"})
