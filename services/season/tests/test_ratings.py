"""The ratings, on simulated players of known strength."""

import random
from itertools import product
from statistics import correlation

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import Engine, event, insert, select

from cuarenta_contracts import ratings as q
from cuarenta_runtime.migrations import migrate
from cuarenta_runtime.queries import LocalPeers
from cuarenta_season.accounts import forgotten
from cuarenta_season.ratings.model import MEETINGS_REMEMBERED_SECONDS, Skill, rate
from cuarenta_season.ratings.projection import RatedMatch
from cuarenta_season.ratings.queries import own_ratings, page_of_ratings
from cuarenta_season.ratings.tables import ratings
from cuarenta_season.service import BLUEPRINT, projectors_for
from cuarenta_season.settings import SeasonSettings
from cuarenta_season.standings.tables import banned

skills = st.builds(Skill, st.floats(0, 4000), st.floats(1, Skill().sigma))


def simulated(seats, seed, players=40, matches_each=200):
    """The correlation of the true order with the ratings' order. Strengths span 400 of Elo."""
    dice, strength = random.Random(seed), [400 * n / (players - 1) for n in range(players)]
    rated = [Skill()] * players
    for _ in range(players * matches_each // seats):
        table = dice.sample(range(players), seats)
        lead = sum(strength[n] for n in table[::2]) - sum(strength[n] for n in table[1::2])
        winner = int(dice.random() > 1 / (1 + 10 ** (-lead / (seats / 2) / 400)))
        for n, skill in zip(table, rate([rated[n] for n in table], winner, 0), strict=True):
            rated[n] = skill
    order = sorted(range(players), key=lambda n: rated[n].rating)
    return correlation(order, range(players))


@pytest.mark.parametrize(("seats", "least"), [(2, 0.93), (4, 0.8)])
def test_players_come_out_in_the_order_of_their_strength(seats, least):
    assert simulated(seats, seed=1) > least


@given(st.lists(skills, min_size=4, max_size=4), st.sampled_from([2, 4]), st.integers(0, 12))
def test_a_win_never_lowers_the_figure_shown_and_a_loss_never_raises_it(four, seats, meetings):
    before = four[:seats]
    for seat, after in enumerate(rate(before, 1, meetings)):
        gain = after.rating - before[seat].rating
        assert gain >= 0 if seat % 2 else gain <= 0


@pytest.fixture
async def store(database):
    await migrate(database, "season", BLUEPRINT.migrations)
    projector = projectors_for(database, LocalPeers(), SeasonSettings(secret="-" * 32))["ratings"]

    async def store(matches):
        async with projector.writing() as transaction:
            await projector.projection.store(transaction, matches)

    return store


@pytest.mark.parametrize("table", [["ana", "crony"], ["ana", "crony", "a{}", "b{}"]])
async def test_one_accomplice_stops_paying(database, store, table):
    def win(n, at):
        return RatedMatch(f"m{n}", at, [name.format(n) for name in table], 0)

    await store([*(win(n, n) for n in range(30)), win(30, 30 + MEETINGS_REMEMBERED_SECONDS)])
    [own] = (await own_ratings(database, q.OwnRatingsQuestion("ana", history=99))).ratings
    shown = [point.rating for point in own.history]
    assert q.FIRST_RATING < shown[0] < shown[9] == shown[29] < shown[30] == own.rating
    assert (own.played, own.provisional) == (31, False)


async def test_a_batch_takes_few_statements_and_rates_as_one_match_at_a_time_does(database, store):
    """A starved machine ran out of time in a transaction that had five for each match."""
    dice, statements = random.Random(40), []
    tables = [dice.sample("abcdef", dice.choice([2, 4])) for _ in range(100)]

    def matches(club):
        named = ([club + player for player in table] for table in tables)
        return [RatedMatch(f"{club}{n}", n, table, n % 2) for n, table in enumerate(named)]

    def note(*arguments):
        statements.append(arguments[2])

    event.listen(Engine, "before_cursor_execute", note)
    try:
        await store(matches("together "))
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert 5 <= len(statements) < 10
    for match in matches("apart "):
        await store([match])
    async with database.read() as connection:
        rows = (await connection.execute(select(ratings))).all()
    by_player = {(row.player, row.seats): row[1:] for row in rows}
    for player, seats in product("abcdef", (2, 4)):
        assert by_player[f"together {player}", seats] == by_player[f"apart {player}", seats]


async def test_each_match_says_what_it_changed_however_few_are_asked_for(database, store):
    await store([RatedMatch(f"m{n}", n, ["ana", f"rival{n}"], n % 2) for n in range(4)])

    async def latest(count):
        [own] = (await own_ratings(database, q.OwnRatingsQuestion("ana", count))).ratings
        return own.history

    points = await latest(99)
    assert [point.change > 0 for point in points] == [True, False, True, False]
    assert q.FIRST_RATING + sum(point.change for point in points) == points[-1].rating
    for count in range(5):
        assert await latest(count) == points[4 - count :]


async def test_a_rank_is_shared_by_equals_and_passes_over_accounts_that_are_gone(database, store):
    await store([RatedMatch(f"m{n}", n, [f"w{n}", f"l{n}"], 0) for n in range(4)])
    async with database.write() as connection:
        await connection.execute(insert(forgotten), {"player": "w0"})
        await connection.execute(insert(banned), {"player": "w1"})
    for player, rank in (("w2", 1), ("w3", 1), ("l0", 3)):
        [own] = (await own_ratings(database, q.OwnRatingsQuestion(player, with_rank=True))).ratings
        assert own.rank == rank


async def test_pages_have_each_row_once_and_best_first(database, store):
    await store([RatedMatch(f"m{n}", n, [f"w{n % 7}", f"l{n}"], 0) for n in range(12)])
    rows, cursor = [], ""
    while cursor is not None:
        page = await page_of_ratings(database, q.RatingsQuestion(2, 3, cursor))
        rows, cursor = rows + page.rows, page.next
    assert len({row.player for row in rows}) == len(rows) == 19
    assert rows == sorted(rows, key=lambda row: -row.rating) and rows[0].provisional
    assert (await page_of_ratings(database, q.RatingsQuestion(2, 3, f"{2**63 - 1}.a"))).rows == []
    assert (await page_of_ratings(database, q.RatingsQuestion(4, 3))).rows == []
