"""A Swiss round: entries meet others with as many points, and no two meet twice.

Of the ways to pair it, those that leave the later rounds possible come first, then the one that
gives the bye to the lowest entry, and then the most even.
"""

from collections.abc import Callable, Collection, Sequence
from itertools import combinations
from typing import Final, TypeAlias

from .events import Sides
from .schedule import Meeting, meeting_of, schedule
from .standings import standings
from .state import State

_BYE: Final = 0
"""A bye is a meeting with this number, which no entry has. So nobody gets two."""

_Cost: TypeAlias = Callable[[Meeting], int]


def most_rounds(entries: int) -> int:
    """By then everybody has met everybody."""
    return entries - 1 + entries % 2


def pair(state: State) -> list[Sides] | None:
    """The next round, best table first. `None` if there is no way to pair one."""
    points = {row.entry: row.points for row in standings(state) if state.is_in(row.entry)}
    if len(points) < 2:
        return None
    ranked = [*points, *[_BYE] * (len(points) % 2)]
    met = {meeting_of(*(entry or _BYE for entry in each.sides)) for each in state.pairings}
    possible = {meeting_of(*each) for each in combinations(ranked, 2)} - met

    def cost(meeting: Meeting) -> int:
        return 0 if _BYE in meeting else (points[meeting[0]] - points[meeting[1]]) ** 2

    chosen = _choose(ranked, possible, state.planned_rounds - len(state.rounds), cost)
    if chosen is None:
        return None
    tables = [sorted(meeting, key=ranked.index) for meeting in chosen]
    tables.sort(key=lambda sides: (_BYE in sides, ranked.index(sides[0])))
    return [(first, second or None) for first, second in tables]


def _choose(
    ranked: Sequence[int], possible: set[Meeting], rounds_left: int, cost: _Cost
) -> set[Meeting] | None:
    plan = _longest_plan(ranked, possible, rounds_left)
    for bye in _byes_from_the_bottom(ranked, possible):
        most_even = _cheapest_matching(ranked, _with_only_the_byes(possible, bye), cost)
        if 2 * len(most_even) < len(ranked):
            continue
        if not plan or schedule(ranked, possible - most_even, len(plan) - 1):
            return most_even
        # The most even round would leave a later one impossible, so one of a whole plan is taken.
        if not any(bye <= round for round in plan):
            later_byes = {each for round in plan[1:] for each in round if _BYE in each}
            narrowed = _with_only_the_byes(possible, bye | later_byes)
            plan = schedule(ranked, narrowed, len(plan)) or plan
        if fitting := [round for round in plan if bye <= round]:
            return min(fitting, key=lambda round: sum(map(cost, round)))
    return None


def _longest_plan(
    ranked: Sequence[int], possible: set[Meeting], rounds_left: int
) -> list[set[Meeting]]:
    """As many of the rounds left as can be paired, or none if there is no need to look ahead."""
    # By Dirac's theorem, a round can be paired while everybody can still meet half of the field.
    fewest_rivals = min(sum(entry in each for each in possible) for entry in ranked)
    if fewest_rivals - (rounds_left - 1) >= len(ranked) // 2:
        return []
    plans = (schedule(ranked, possible, rounds) for rounds in range(rounds_left, 1, -1))
    return next(filter(None, plans), [])


def _byes_from_the_bottom(ranked: Sequence[int], possible: set[Meeting]) -> list[set[Meeting]]:
    """Each choice of the round's byes. With an even field the only one is to have none."""
    if _BYE not in ranked:
        return [set()]
    return [{(_BYE, entry)} for entry in reversed(ranked) if (_BYE, entry) in possible]


def _with_only_the_byes(possible: set[Meeting], byes: Collection[Meeting]) -> set[Meeting]:
    return {each for each in possible if _BYE not in each or each in byes}


def _cheapest_matching(ranked: Sequence[int], possible: set[Meeting], cost: _Cost) -> set[Meeting]:
    import networkx  # It takes long to load, and most deployments never pair a Swiss round.

    # The edges go in the table's order, so that it is the draw that settles ties.
    graph = networkx.Graph()
    for each in combinations(ranked, 2):
        if (meeting := meeting_of(*each)) in possible:
            graph.add_edge(*each, weight=cost(meeting))
    return {meeting_of(*each) for each in networkx.min_weight_matching(graph)}
