"""Matches on paired decks, refereed by the rules library."""

import sys
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from hashlib import sha256

from cuarenta_client.bots import BotError
from cuarenta_rules import (
    TEMPORADA,
    Award,
    CardPlayed,
    CardsDealt,
    Event,
    Game,
    IllegalPlayError,
    Ruleset,
    event_for,
    side_of,
)

from .contestants import contestant
from .plays import History


@dataclass
class Tally:
    """`pairs[n]` counts the pairs of matches of which the first side won `n`."""

    pairs: Counter[int] = field(default_factory=Counter)
    deeds: tuple[Counter[str], Counter[str]] = field(default_factory=lambda: (Counter(), Counter()))

    def add(self, other: "Tally") -> None:
        self.pairs.update(other.pairs)
        for mine, theirs in zip(self.deeds, other.deeds, strict=True):
            mine.update(theirs)


def play_pairs(names: Sequence[str], seeds: Sequence[str], rules: Ruleset = TEMPORADA) -> Tally:
    """Each seed's decks are played twice. Everyone moves on a seat, so the sides swap cards."""
    tally, moved = Tally(), [names[-1], *names[:-1]]
    with redirect_stdout(sys.stderr):  # What a bot prints is no part of the result.
        for seed in seeds:
            there = play_match(names, seed, tally.deeds, rules).state.winner
            back = play_match(moved, seed, tally.deeds[::-1], rules).state.winner
            tally.pairs[(there == 0) + (back == 1)] += 1
    return tally


def play_match(
    names: Sequence[str], seed: str, deeds: Sequence[Counter[str]], rules: Ruleset = TEMPORADA
) -> Game:
    """`names` go by seat and `deeds` by side.

    A contestant is told what a rival is: its view, and this deck's events as it saw them.
    """
    game, players = Game(seed, ruleset=rules, seats=len(names)), list(map(contestant, names))
    histories: list[History] = [[] for _ in names]
    events: Sequence[Event] = game.events
    while (seat := game.state.turn) is not None:
        _tell(events, histories)
        view, dice = game.view(seat), sha256(f"{seed}:dice:{len(game.events)}".encode()).digest()
        began = time.process_time_ns()
        play = players[seat](view, histories[seat], dice)
        deeds[side_of(seat)]["nanoseconds"] += time.process_time_ns() - began
        try:
            events = game.play(play["card"], play["take"])
        except IllegalPlayError as error:
            raise BotError(f"{names[seat]} made an illegal play: {error}") from None
        _count(events, game.state.hands[seat], deeds[side_of(seat)])
    return game


def _tell(events: Sequence[Event], histories: list[History]) -> None:
    for event in events:
        for seat, history in enumerate(histories):
            if isinstance(event, CardsDealt) and event.deal == 0:
                history.clear()
            history.append(event_for(event, seat))


def _count(events: Sequence[Event], hand: Sequence[str], deeds: Counter[str]) -> None:
    play = events[0]
    assert isinstance(play, CardPlayed)
    deeds["plays"] += 1
    if play.take:
        deeds["cards"] += len(play.take) + 1
        if len(events) > 1 and isinstance(events[1], Award):
            deeds["limpias" if events[1].kind == "limpia" else "caidas"] += 1
    elif len(events) == 1 and any(card[0] == play.card[0] for card in hand):
        deeds["baits"] += 1
