"""Asking about the daily puzzle."""

from typing import Any, NamedTuple


class Puzzle(NamedTuple):
    """With its answer, which is asked for with no token."""

    id: str
    view: Any
    best: Any

    @property
    def path(self):
        return f"/v1/puzzles/{self.id}"

    @property
    def wrong(self):
        """The greediest play."""
        return max(self.view["legal"], key=lambda play: len(play["take"]))


async def todays(anybody):
    puzzle = await anybody.get("/v1/puzzles/today")
    id, view = puzzle["id"], puzzle["view"]
    verdict = await anybody.ok("POST", f"/v1/puzzles/{id}/answers", view["legal"][0])
    return Puzzle(id, view, verdict["best"])
