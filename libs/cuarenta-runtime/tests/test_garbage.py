import gc
import sys
import weakref
from itertools import count

import pytest

from cuarenta_runtime.garbage import Collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def only_the_collector_collects():
    gc.collect()
    gc.freeze()
    gc.disable()
    yield
    gc.unfreeze()
    gc.enable()


def after(seconds, collector):
    for _ in range(seconds):
        collector.tick()


def test_a_trickle_of_garbage_goes_in_its_own_second():
    collector = Collector(cpu_clock=lambda: 0)
    for _ in range(12):
        knot = weakref.ref(Knot())
        after(1, collector)
        assert knot() is None


@pytest.mark.parametrize(("knots", "scans"), [(1, 2), (2000, 10)])
def test_long_scans_are_spaced_out_unless_they_find_much(knots, scans):
    collector, freed = Collector(cpu_clock=count(step=0.016).__next__), 0
    for _ in range(10):
        made = [weakref.ref(Knot()) for _ in range(knots)]
        after(1, collector)
        freed += made[0]() is None
    assert freed == scans


def test_old_garbage_is_looked_for_once_memory_has_grown():
    collector, held = Collector(), Knot()
    knot = weakref.ref(held)
    after(1, collector)
    del held
    after(3599, collector)
    assert knot() is not None

    knot().load = [object() for _ in range(sys.getallocatedblocks() // 3)]
    after(3600, collector)
    assert knot() is None
