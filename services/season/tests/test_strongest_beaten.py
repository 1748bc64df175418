"""The strongest rival beaten, on both databases."""

import pytest
from sqlalchemy import update

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import UnavailableError
from cuarenta_runtime.migrations import migrate
from cuarenta_runtime.queries import LocalPeers, QueryHandler
from cuarenta_season.service import BLUEPRINT, projectors_for
from cuarenta_season.settings import SeasonSettings
from cuarenta_season.standings import tables
from cuarenta_season.standings.calendar import Calendar
from cuarenta_season.standings.old_results import OldResults
from cuarenta_season.standings.projection import apply_bans
from cuarenta_season.standings.queries import StandingsQueries
from cuarenta_season.standings.results import Result

DECEMBER, DAY = 1798164268.0, 86400
NOVEMBER = DECEMBER - 30 * DAY
SETTINGS = SeasonSettings(secret="-" * 32, max_counted_matches_a_day=4)
RESULTS = [
    Result("m0", "ana", NOVEMBER, "fausto", "win", 3),
    Result("m1", "ana", DECEMBER, "nina", "win", 3),
    Result("m2", "ana", DECEMBER, "wilson", "win", 3),
    Result("m3", "ana", DECEMBER, "roxana", "loss", 1),
    Result("m4", "ana", DECEMBER, "piedad", "win", set_aside="forged"),
    Result("m5", "ana", DECEMBER, "anibal", "abandoned", 0),
    Result("past the limit", "ana", DECEMBER, "mama-rosa", "win", 3),
    Result("m6", "beto", DECEMBER, "mama-rosa", "loss", 1),
    *(Result(f"n{day}", f"p{day}", NOVEMBER - 60 * DAY, "zoila", "win", 3) for day in range(120)),
]
EXPECTED = {"2026-11": {"ana": 13}, "2026-12": {"ana": 6, "beto": None}}


class Match:
    """Match's directory, which can be away or have lost some matches."""

    def __init__(self):
        self.rivals = {each.match_id: each.rival for each in RESULTS}
        self.answers_left = 100

    async def rivals_met(self, asked):
        if not self.answers_left:
            raise UnavailableError("match is away")
        self.answers_left -= 1
        return q.RivalsMet({id: self.rivals[id] for id in asked.match_ids if id in self.rivals})


@pytest.fixture
def match():
    return Match()


@pytest.fixture
async def projector(database, match):
    await migrate(database, "season", BLUEPRINT.migrations)
    peers = LocalPeers([QueryHandler(q.RIVALS_MET, match.rivals_met)])
    projector = projectors_for(database, peers, SETTINGS)["standings"]
    for batch in (RESULTS[:2], RESULTS[2:]):
        async with projector.writing() as transaction:
            await projector.projection.store(transaction, batch)
    return projector


async def rows(projector, season):
    reads = StandingsQueries(projector.database, Calendar(SETTINGS), lambda: DECEMBER)
    return (await reads.page(q.PageQuestion(season=season, limit=500))).rows


async def levels(projector):
    return {
        season: {
            row.player: row.strongest_beaten and row.strongest_beaten.level
            for row in await rows(projector, season)
        }
        for season in EXPECTED
    }


async def ban(projector, *players):
    async with projector.writing() as transaction:
        await apply_bans(transaction, set(players))


async def as_released(database):
    async with database.write() as connection:
        await connection.execute(update(tables.results).values(rival=None))
        await connection.execute(update(tables.standings).values(strongest_beaten=None))


async def test_only_the_wins_that_the_season_counts_and_a_ban_loses_none(projector):
    assert await levels(projector) == EXPECTED
    await ban(projector, "ana")
    await ban(projector)
    assert await levels(projector) == EXPECTED


async def test_old_results_get_their_rivals_across_an_outage(projector, match):
    before = await rows(projector, "2026-09")
    await as_released(projector.database)
    old, match.answers_left = OldResults(projector), 1
    with pytest.raises(UnavailableError):
        await old.name_rivals()
    match.answers_left = 1
    await old.name_rivals()
    assert await levels(projector) == EXPECTED
    assert await rows(projector, "2026-09") == before != []


async def test_an_account_that_was_banned_at_the_upgrade_has_its_own_when_it_is_back(projector):
    await as_released(projector.database)
    await ban(projector, "ana")
    await OldResults(projector).name_rivals()
    assert await rows(projector, "2026-11") == []
    await ban(projector)
    assert await levels(projector) == EXPECTED


async def test_a_win_that_the_log_has_lost_keeps_its_points(projector, match):
    await as_released(projector.database)
    del match.rivals["m1"]
    await OldResults(projector).name_rivals()
    ana, _ = await rows(projector, "2026-12")
    assert (ana.points, ana.strongest_beaten.id) == (7, "wilson")
