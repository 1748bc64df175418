"""The projection and its reads, on both databases."""

import random
from collections import defaultdict

import pytest
from msgspec.structs import replace

from cuarenta_contracts import queries as q
from cuarenta_contracts.announcements import MatchResult
from cuarenta_rules import TEMPORADA, Game, Standing, ranks, season_points
from cuarenta_runtime.migrations import migrate
from cuarenta_season.calendar import Calendar
from cuarenta_season.projection import Projection
from cuarenta_season.reads import Reads
from cuarenta_season.service import BLUEPRINT
from cuarenta_season.settings import SeasonSettings
from cuarenta_season.verdicts import Verdict, score

NOW = 1798164268.0


def result(**fields):
    usual = {"match_id": "m", "command_id": "c", "player": "ana", "seat": 0, "rival": "r"}
    return MatchResult(**usual | {"ended_at": NOW, "scores": (0, 0), "record": {}} | fields)


async def test_every_page_and_own_rank_agree_with_the_rules_order(database):
    await migrate(database, "season", BLUEPRINT.migrations)
    calendar, dice = Calendar(SeasonSettings(secret="-" * 32)), random.Random(40)
    projection, reads = (kind(database, calendar, lambda: NOW) for kind in (Projection, Reads))
    expected, verdicts = defaultdict(Standing), []
    for number in range(150):
        player, outcome = f"p{dice.randrange(60)}", dice.choice(["win", "loss", "abandoned"])
        # Enough for totals in several bands.
        points = season_points(outcome, TEMPORADA) * dice.choice([1, 1, 16])
        verdicts.append(
            Verdict(result(match_id=f"m{number}", player=player, outcome=outcome), points)
        )
        expected[player] = expected[player].after(outcome, points)
    await projection.take_in(verdicts[:100] * 2)
    await projection.forget([gone := verdicts[0].result.player])
    await projection.take_in([*verdicts, Verdict(result(outcome="win"), set_aside="forged")])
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
def won():
    game = Game("40")
    while game.legal:
        game.play(**game.legal[0])
    record = game.record().to_json()
    return result(seat=game.state.winner, outcome="win", scores=game.state.scores, record=record)


def test_a_result_earns_what_its_record_shows(won):
    assert score(won) == Verdict(won, 3)
    assert score(replace(won, seat=1 - won.seat, outcome="loss")).points == 1


@pytest.mark.parametrize(
    ("claim", "edit", "cause"),
    [
        ({"outcome": "loss"}, {}, "gives win"),
        ({"scores": (40, 40)}, {}, "not win at (40, 40)"),
        ({}, {"plays": []}, "gives None"),
        ({}, {"commitment": "00"}, "bad_shuffle"),
        ({}, {"plays": [], "start": [38, 0]}, "0-0"),
    ],
)
def test_a_result_that_its_record_contradicts_is_set_aside(won, claim, edit, cause):
    verdict = score(replace(won, **claim, record=won.record | edit))
    assert verdict.points == 0 and cause in verdict.set_aside


def test_an_unknown_ruleset_stays_pending(won):
    assert score(replace(won, record=won.record | {"ruleset": "parejas"})) is None
