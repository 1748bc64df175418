from collections import Counter

import pytest

from cuarenta_rivals.arena.matches import play_match
from cuarenta_rivals.compiling import load_or_compile
from cuarenta_rules import QUITO, event_for, replay, view


@pytest.fixture(scope="session", autouse=True)
def compiled():
    """Into the user's cache, where the platforms that later tests start will find it."""
    load_or_compile()


@pytest.fixture(scope="module")
def few_playouts():
    """For tests that review many matches."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("cuarenta_rivals.coach.review.LOOKS", ((128, "deal"), (256, "deck")))
        yield


@pytest.fixture(scope="session")
def records(compiled):
    names = ("piedad", "greedy")
    return [play_match(names, f"test:{n}", (Counter(), Counter())).record() for n in range(12)]


@pytest.fixture(scope="session")
def quito_records(compiled):
    """By the number of seats."""

    def record(seats, number):
        names = ("piedad", "greedy", "wilson", "piedad")[:seats]
        return play_match(names, f"test:{number}", (Counter(), Counter()), QUITO).record()

    return {seats: [record(seats, number) for number in range(seats)] for seats in (2, 4)}


@pytest.fixture(scope="session")
def turns(records):
    return turns_of(records)


@pytest.fixture(scope="session")
def quito_turns(quito_records):
    return {seats: turns_of(records) for seats, records in quito_records.items()}


def turns_of(records):
    """Every turn of those matches, as its view and history."""
    found = []
    for record in records:
        events = []
        for step in replay(record).steps:
            events += step.events
            if (seat := step.state.turn) is not None:
                found.append((view(step.state, seat), [event_for(each, seat) for each in events]))
    return found
