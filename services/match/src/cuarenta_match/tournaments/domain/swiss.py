"""A Swiss round: entries meet others with as many points, and no two meet twice.

A bye is a meeting with `None`, so the same rule gives nobody two.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from .events import Sides
from .standings import standings
from .state import State


def most_rounds(entries: int) -> int:
    """By then everybody has met everybody."""
    return entries - 1 + entries % 2


def pair(state: State) -> list[Sides] | None:
    """The next round, best table first. `None` if withdrawals have left no way to pair one."""
    ranked = [row for row in standings(state) if state.is_in(row.entry)]
    if len(ranked) < 2:
        return None
    points: dict[int | None, int] = {row.entry: row.points for row in ranked}
    if len(ranked) % 2:
        points[None] = ranked[-1].points - 1
    place = {entry: number for number, entry in enumerate(points)}
    met = {frozenset(pairing.sides) for pairing in state.pairings}

    def is_new(sides: Sides) -> bool:
        return frozenset(sides) not in met

    def cost(sides: Sides) -> int:
        """Between rounds that are as even, the bye goes to the lower in the table."""
        gap = points[sides[0]] - points[sides[1]]
        from_the_end = abs(place[sides[0]] - place[sides[1]]) if None in sides else 0
        return gap * gap * len(place) + from_the_end

    # Past half of the possible rounds, the best choice now can leave no way to pair a later one.
    if state.planned_rounds > len(place) // 2 and not state.withdrawn:
        unplayed = (each for each in _round_robin(state.draw) if all(map(is_new, each)))
        chosen = min(unplayed, key=lambda round: sum(map(cost, round)))
    else:
        chosen = _cheapest_matching(filter(is_new, combinations(place, 2)), cost)
    if 2 * len(chosen) < len(place):
        return None
    in_order = [(a, b) if place[a] < place[b] else (b, a) for a, b in chosen]
    return sorted(in_order, key=lambda sides: (None in sides, place[sides[0]]))


def _cheapest_matching(possible: Iterable[Sides], cost: Callable[[Sides], int]) -> list[Sides]:
    import networkx  # It takes long to load, and most deployments never pair a Swiss round.

    # networkx takes no `None` for a node, and no entry has the number 0.
    graph = networkx.Graph((a or 0, b or 0, {"weight": cost((a, b))}) for a, b in possible)
    return [(a or None, b or None) for a, b in networkx.min_weight_matching(graph)]


def _round_robin(entries: Sequence[int]) -> Iterator[list[Sides]]:
    """Rounds in which everybody meets everybody once, by the circle method."""
    circle: list[int | None] = [*entries, *[None] * (len(entries) % 2)]
    for _ in range(len(circle) - 1):
        yield [(circle[n], circle[-1 - n]) for n in range(len(circle) // 2)]
        circle.insert(1, circle.pop())
