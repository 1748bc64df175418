"""Whether some more rounds can be paired from the meetings that have not happened yet.

That asks for perfect matchings with no edge in common, which is NP-hard in general. Dinitz and
Stinson's hill-climbing for one-factorisations finds them quickly at a tournament's sizes. Its dice
are seeded, so the same question always has the same answer.
"""

import random
from collections.abc import Collection
from typing import Final, TypeAlias

Meeting: TypeAlias = tuple[int, int]
"""Two entries, the lower number first."""

_CLIMBS: Final = 12
_STEPS_FOR_EACH_SEAT: Final = 40


def schedule(
    entries: Collection[int], possible: Collection[Meeting], rounds: int
) -> list[set[Meeting]] | None:
    """So many rounds in which every entry meets another, with no meeting twice; or `None`."""
    rivals = {
        entry: sorted(sum(meeting) - entry for meeting in possible if entry in meeting)
        for entry in entries
    }
    if any(len(own) < rounds for own in rivals.values()):
        return None
    dice = random.Random(0)
    for _ in range(_CLIMBS):
        if (found := _climb(rivals, rounds, dice)) is not None:
            return found
    return None


def meeting_of(one: int, other: int) -> Meeting:
    return (one, other) if one < other else (other, one)


def _climb(
    rivals: dict[int, list[int]], rounds: int, dice: random.Random
) -> list[set[Meeting]] | None:
    """Each step books one meeting and undoes one other at most, so the schedule never shrinks."""
    booked: dict[Meeting, int] = {}
    rival_in: dict[tuple[int, int], int] = {}
    free = [(round, entry) for round in range(rounds) for entry in rivals]

    def undo(meeting: Meeting) -> None:
        round = booked.pop(meeting)
        for entry in meeting:
            del rival_in[round, entry]
            free.append((round, entry))

    for _ in range(_STEPS_FOR_EACH_SEAT * len(free)):
        if not free:
            break
        round, entry = dice.choice(free)
        rival = dice.choice(
            [
                each
                for each in rivals[entry]
                if (round, each) not in rival_in or meeting_of(entry, each) not in booked
            ]
        )
        if (meeting := meeting_of(entry, rival)) in booked:
            undo(meeting)
        elif (round, rival) in rival_in:
            undo(meeting_of(rival, rival_in[round, rival]))
        booked[meeting] = round
        for one, other in (meeting, meeting[::-1]):
            rival_in[round, one] = other
            free.remove((round, one))
    if free:
        return None
    return [{each for each in booked if booked[each] == round} for round in range(rounds)]
