"""What the benchmarks conclude from their figures."""

import pytest

from bench.load.crowd import held
from bench.load.release import comparison


def side(cpu_ms, plays_a_second=800, errors=()):
    return {
        "cpu_ms_a_play": cpu_ms,
        "cpu_ms_a_play_by_part": {"match-0": cpu_ms},
        "plays_a_second": plays_a_second,
        "p99_ms": 100,
        "errors": dict(errors),
    }


@pytest.mark.parametrize(
    ("now", "verdict"),
    [
        (side(1.14), "met"),
        (side(1.16), "missed"),
        (side(0.5, plays_a_second=600), "not comparable"),
        (side(0.5, errors={"HTTP 503": 1}), "not comparable"),
    ],
)
def test_a_release_is_compared_only_under_the_same_load(now, verdict):
    assert comparison([{"released": side(1), "now": now}], pace=800)["verdict"].startswith(verdict)


@pytest.mark.parametrize(
    "fault", [{"p99_ms": 250}, {"errors": {"lost": 1}}, {"errors_while_arriving": {"lost": 1}}]
)
def test_a_crowd_holds_only_if_answered_promptly_and_with_no_error(fault):
    good = {"p99_ms": 249, "errors": {}, "errors_while_arriving": {}}
    assert held(good)
    assert not held(good | fault)
