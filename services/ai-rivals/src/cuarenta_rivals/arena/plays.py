"""What kind of play a contestant has before it, from its view."""

from typing import Any, TypeAlias

from cuarenta_rules import LegalPlay, View

History: TypeAlias = list[dict[str, Any]]


def is_caida(play: LegalPlay, view: View) -> bool:
    last = view["last"]
    return last is not None and last in play["take"] and last[0] == play["card"][0]


def is_bait(play: LegalPlay, view: View) -> bool:
    """Whether it lays a card whose rank stays in the hand."""
    return not play["take"] and sum(card[0] == play["card"][0] for card in view["hand"]) > 1


def is_ronda(card: str, history: History) -> bool:
    dealt = next(event["hand"] for event in reversed(history) if event["type"] == "cards_dealt")
    return sum(other[0] == card[0] for other in dealt) == 3
