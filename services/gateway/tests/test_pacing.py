"""Whose plays are held, and for how long."""

import pytest

from cuarenta_gateway.live.pacing import LONGEST_WAIT, PLAYS_A_START, RAPID_PLAYS_A_SECOND, Pacing
from cuarenta_gateway.rates import RateLimitedError


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


def waits(pacing, plays, guests=40, address="bots"):
    return [pacing.wait_for(f"{address} {n % guests}", address) for n in range(plays)]


def test_the_guests_of_an_address_share_one_pace_while_somebody_else_plays():
    pacing = Pacing(True, Clock())
    pacing.wait_for("ana", "home")
    assert not pacing.is_holding
    held = waits(pacing, 40 + 2 * RAPID_PLAYS_A_SECOND)
    assert pacing.is_holding and held == sorted(held) and held[-1] == 1.75
    assert pacing.wait_for("ana", "home") == pacing.wait_for("beto", "bots") == 0


def test_rapid_starts_use_the_same_pace_but_a_classroom_starts_and_plays_at_once():
    pacing = Pacing(True, Clock())
    pacing.wait_for("ana", "home")
    assert not any(pacing.wait_to_start(f"school {n}", "school") for n in range(40))
    assert not any(waits(pacing, 40, address="school"))

    for _ in range(1 + RAPID_PLAYS_A_SECOND // PLAYS_A_START):
        pacing.wait_to_start("bots 0", "bots")
    assert waits(pacing, 2, guests=1) == [0, 0.75]
    with pytest.raises(RateLimitedError, match="matches"):
        for _ in range(LONGEST_WAIT * RAPID_PLAYS_A_SECOND // PLAYS_A_START):
            pacing.wait_to_start("bots 0", "bots")


async def test_starts_that_come_a_second_apart_from_each_of_many_guests_are_paced():
    pacing = Pacing(True, clock := Clock())
    pacing.wait_for("ana", "home")
    for _ in range(3):
        held = [pacing.wait_to_start(f"bots {n}", "bots") for n in range(40)]
        clock.now += 1
        await pacing.forget_idle()
    assert max(held) == 2.75


def test_a_guest_that_keeps_sending_refused_plays_gets_none_ahead_of_the_queue():
    pacing = Pacing(True, clock := Clock())
    pacing.wait_for("ana", "home")
    assert pacing.wait_for("eager", "bots") == 0
    for _ in range(5):
        clock.now += 0.3
        with pytest.raises(RateLimitedError):
            waits(pacing, 10 * RAPID_PLAYS_A_SECOND, guests=1)
        with pytest.raises(RateLimitedError):
            pacing.wait_for("eager", "bots")


async def test_past_the_longest_wait_a_play_is_refused_until_its_retry_after():
    pacing = Pacing(True, clock := Clock())
    pacing.wait_for("ana", "home")
    assert max(waits(pacing, LONGEST_WAIT * RAPID_PLAYS_A_SECOND)) <= LONGEST_WAIT
    await pacing.forget_idle()
    with pytest.raises(RateLimitedError) as refused:
        waits(pacing, RAPID_PLAYS_A_SECOND)
    clock.now += refused.value.retry_after
    assert pacing.wait_for("bots 0", "bots") == 0.25


@pytest.mark.parametrize(("enabled", "since_company"), [(True, 31), (False, 0)])
def test_nothing_is_held_with_nobody_else_there_or_with_limits_off(enabled, since_company):
    pacing = Pacing(enabled, clock := Clock())
    pacing.wait_for("ana", "home")
    clock.now += since_company
    assert not any(waits(pacing, 5000))


def test_thousands_of_people_behind_one_address_are_never_held():
    pacing = Pacing(True, clock := Clock())
    for _ in range(5):
        pacing.wait_for("ana", "home")
        assert not any(waits(pacing, 5000, guests=5000, address="carrier"))
        clock.now += 1
