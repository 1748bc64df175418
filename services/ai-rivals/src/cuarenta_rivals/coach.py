"""The coach: a match gone over from only what one seat could know."""

from typing import Any

from cuarenta_rules import Record, event_for, replay, view

from .player import choose_play


def review(record: Record, seat: int) -> list[dict[str, Any]]:
    """One entry for each of `seat`'s plays, by card counting and the score alone."""
    entries, history = [], []
    for index, step in enumerate(replay(record).steps[: len(record.plays)]):
        for event in step.events:
            shown = event_for(event, seat)
            history = [shown] if shown.get("deal") == 0 else [*history, shown]
        if step.state.turn == seat:
            lead = step.state.scores[seat] - step.state.scores[1 - seat]
            best = choose_play("mama-rosa", view(step.state, seat), history, bytes(32))
            chance = 1 / (1 + 2 ** (-lead / 6))
            entries.append(
                {"play": index, "chance": chance, "best": best, "loss": 0.0, "facts": []}
            )
    return entries
