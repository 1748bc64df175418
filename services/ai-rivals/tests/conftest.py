from collections import Counter

import pytest

from cuarenta_rivals.arena.matches import play_match
from cuarenta_rivals.compiling import load_or_compile
from cuarenta_rules import event_for, replay, view


@pytest.fixture(scope="session", autouse=True)
def compiled():
    """Into the user's cache, where the platforms that later tests start will find it."""
    load_or_compile()


@pytest.fixture(scope="session")
def records(compiled):
    names = ("piedad", "greedy")
    return [play_match(names, f"test:{n}", (Counter(), Counter())).record() for n in range(12)]


@pytest.fixture(scope="session")
def turns(records):
    """Every turn of those matches, as its view and history."""
    found = []
    for record in records:
        events = []
        for step in replay(record).steps:
            events += step.events
            if (seat := step.state.turn) is not None:
                found.append((view(step.state, seat), [event_for(each, seat) for each in events]))
    return found
