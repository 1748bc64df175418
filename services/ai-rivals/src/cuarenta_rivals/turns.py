"""Answering turns: a batch in one search, off the event loop, and always with a legal play."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Final, cast

from prometheus_client import Counter, Histogram

from cuarenta_contracts.announcements import Turn
from cuarenta_contracts.base import Occupant
from cuarenta_contracts.commands import PlayCard
from cuarenta_rules import LegalPlay, View

from .warmup import Warmup

if TYPE_CHECKING:
    from .thinking import Think

log = logging.getLogger(__name__)

THINKING = Histogram(
    "cuarenta_thinking_seconds",
    "Time to choose a rival's play; turns that are searched together share theirs equally",
    buckets=(0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5),
)
FAILED_SEARCHES = Counter("cuarenta_failed_searches", "Turns answered by a plain rule instead")

_PLAYS_REMEMBERED: Final = 20_000


class TurnTaker:
    """The same turn gives the same command, id included, so a repeat is harmless."""

    def __init__(self, warmup: Warmup) -> None:
        self._warmup = warmup
        self._thread = ThreadPoolExecutor(1, "turns")
        # Made before the engine was compiled, after which a search might choose otherwise.
        self._early_plays: OrderedDict[tuple[str, str, str], LegalPlay] = OrderedDict()

    async def answer(self, turns: Sequence[Turn]) -> list[PlayCard]:
        early = not self._warmup.compiled
        think = await self._warmup.engine()
        loop = asyncio.get_running_loop()
        plays = await loop.run_in_executor(self._thread, _timed_plays, turns, think)
        if early or self._early_plays:
            plays = [self._as_before(*each, early) for each in zip(turns, plays, strict=True)]
        return list(map(_command, turns, plays))

    def _as_before(self, turn: Turn, play: LegalPlay, remember: bool) -> LegalPlay:
        key = turn.match_id, turn.rival, turn.dice
        if (before := self._early_plays.get(key)) and before in turn.view["legal"]:
            return before
        if remember:
            self._early_plays[key] = play
            if len(self._early_plays) > _PLAYS_REMEMBERED:
                self._early_plays.popitem(last=False)
        return play


def _timed_plays(turns: Sequence[Turn], think: "Think | None") -> list[LegalPlay]:
    began = time.perf_counter()
    plays = _plays(turns, think)
    spent = time.perf_counter() - began
    for _ in turns:
        THINKING.observe(spent / len(turns))
    return plays


def _plays(turns: Sequence[Turn], think: "Think | None") -> list[LegalPlay]:
    try:
        return _search(turns, think)
    except Exception:
        if len(turns) != 1:
            return [play for turn in turns for play in _plays([turn], think)]
        turn = turns[0]
        play = _plain_play(cast("View", turn.view))
        FAILED_SEARCHES.inc()
        fields = {"match_id": turn.match_id, "command_id": turn.command_id, "rival": turn.rival}
        log.exception("a search failed, so the rival plays by a plain rule", extra=fields)
        return [play]


def _search(turns: Sequence[Turn], think: "Think | None") -> list[LegalPlay]:
    if think is None:
        raise RuntimeError("the engine is not loaded")
    from .player import question_for
    from .questions import play_of

    views = [cast("View", turn.view) for turn in turns]
    questions = [
        question_for(turn.rival, view, turn.history, bytes.fromhex(turn.dice), turn.earlier)
        for turn, view in zip(turns, views, strict=True)
    ]
    return list(map(play_of, think(questions, False)["move"].tolist(), views))


def _plain_play(view: View) -> LegalPlay:
    """Take the card just laid, or else the most cards."""
    return max(view["legal"], key=lambda play: (view["last"] in play["take"], len(play["take"])))


def _command(turn: Turn, play: LegalPlay) -> PlayCard:
    command = PlayCard(
        id=f"rival-{turn.seq}",
        match_id=turn.match_id,
        player=Occupant(id=turn.rival, kind="rival"),
        card=play["card"],
        take=tuple(play["take"]),
        seq=turn.seq,
    )
    if log.isEnabledFor(logging.DEBUG):
        fields = {"match_id": turn.match_id, "command_id": turn.command_id, "answer_id": command.id}
        log.debug("turn answered", extra=fields)
    return command
