"""Who sits with whom, by nearest rating."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple


class Group(NamedTuple):
    """Players who sit down together, in the order of their seats. No `match_id` is a new table."""

    match_id: str | None
    players: list[str]


def pair(
    seekers: Mapping[str, int], tables: Mapping[str, Sequence[int]], seats: int
) -> Iterator[Group]:
    """`seekers` has each one's rating, and `tables` the ratings of those who wait at each.

    The tables are filled first, since their players have waited longest. Everybody gets a seat, so
    the last few may open a table that waits for more.
    """
    left = sorted(seekers, key=lambda player: (seekers[player], player))
    for match_id, ratings in tables.items():
        distance = {player: abs(seekers[player] - fmean(ratings)) for player in left}
        if nearest := sorted(left, key=distance.__getitem__)[: max(0, seats - len(ratings))]:
            yield Group(match_id, nearest)
            left = [player for player in left if player not in nearest]

    spare = len(left) % seats

    def full_tables(spare_from: int) -> list[list[str]]:
        rest = left[:spare_from] + left[spare_from + spare :]
        return [rest[start : start + seats] for start in range(0, len(rest), seats)]

    def spread(spare_from: int) -> int:
        return sum(seekers[each[-1]] - seekers[each[0]] for each in full_tables(spare_from))

    spare_from = min(range(0, len(left) + 1, seats), key=spread) if spare else 0
    for players in full_tables(spare_from):
        # At a table of four this makes partners of the weakest and the strongest.
        yield Group(None, players[:2] + players[:1:-1])
    if spare:
        yield Group(None, left[spare_from : spare_from + spare])
