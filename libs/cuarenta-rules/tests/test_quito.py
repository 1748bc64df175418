"""What the worked cases don't say of the ruleset `quito`."""

import pytest

from cuarenta_rules import QUITO, TEMPORADA, Game, Shuffle, judge


@pytest.mark.parametrize(
    ("kind", "points", "score", "reason", "after"),
    [
        ("ronda", 2, 28, None, 30),
        ("ronda", 2, 30, "from_30", 30),
        ("ronda", 2, 38, "from_30", 38),
        ("dos_por_dar", 2, 30, "from_30", 30),
        ("carton", 16, 28, None, 40),
        ("carton", 6, 30, "from_30", 30),
        ("limpia", 2, 36, None, 38),
        ("limpia", 2, 38, "no_juega", 38),
        ("caida", 2, 38, None, 40),
    ],
)
def test_an_award_is_refused_for_its_own_reason(kind, points, score, reason, after):
    award = judge(3, kind, points, score, False, QUITO)
    assert (award.granted, award.reason, award.score) == (reason is None, reason, after)


def test_any_of_four_seats_may_deal_first_and_the_same_byte_decides_for_two():
    shuffles = [Shuffle(str(seed)) for seed in range(40)]
    assert {shuffle.dealer_of(4) for shuffle in shuffles} == {0, 1, 2, 3}
    assert all(shuffle.dealer_of(4) % 2 == shuffle.dealer for shuffle in shuffles)


@pytest.mark.parametrize(("ruleset", "seats"), [(TEMPORADA, 4), (QUITO, 3), (QUITO, 0)])
def test_a_table_of_another_size_is_refused(ruleset, seats):
    with pytest.raises(ValueError, match=f"{ruleset.id} is played with .* not {seats}"):
        Game("seed", ruleset=ruleset, seats=seats)
