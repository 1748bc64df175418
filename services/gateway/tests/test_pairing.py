"""Who sits with whom."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cuarenta_gateway.strangers.pairing import pair


@pytest.mark.parametrize(
    ("ratings", "tables", "seats", "groups"),
    [
        ([1900, 1500, 1880, 1520], {}, 2, [(None, 1500, 1520), (None, 1880, 1900)]),
        ([1100, 1500, 1510], {}, 2, [(None, 1500, 1510), (None, 1100)]),
        ([1500, 1510, 1900], {}, 2, [(None, 1500, 1510), (None, 1900)]),
        ([1500, 1700, 1900], {"m": [1720]}, 2, [("m", 1700), (None, 1500, 1900)]),
        ([1500], {"full": [1, 2], "m": [9000]}, 2, [("m", 1500)]),
        ([1, 2, 3, 4, 900], {}, 4, [(None, 1, 2, 4, 3), (None, 900)]),
    ],
)
def test_the_nearest_ratings_sit_together(ratings, tables, seats, groups):
    found = pair({str(rating): rating for rating in ratings}, tables, seats)
    assert [(id, *map(int, players)) for id, players in found] == groups


@given(st.lists(st.integers(0, 3000), max_size=30), st.integers(0, 3), st.sampled_from([2, 4]))
def test_each_gets_one_seat_and_at_most_one_table_is_left_waiting(ratings, waiting, seats):
    seekers = {f"p{n}": rating for n, rating in enumerate(ratings)}
    tables = {"m": [1500] * (waiting % seats)} if waiting % seats else {}
    groups = list(pair(seekers, tables, seats))
    assert sorted(player for group in groups for player in group.players) == sorted(seekers)
    sizes = [len(players) + len(tables.get(id, ())) for id, players in groups]
    assert max(sizes, default=0) <= seats and sum(size < seats for size in sizes) <= 1
