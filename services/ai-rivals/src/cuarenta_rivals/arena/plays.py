"""What kind of play a contestant has before it, from its view."""

from typing import Any, TypeAlias

from cuarenta_rules import RULESETS, LegalPlay, View, side_of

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


def greediest(view: View, history: History) -> list[LegalPlay]:
    """The plays of the most points and, among those, of the most cards."""
    legal, rules = view["legal"], RULESETS[view["ruleset"]]
    limpia_counts = not rules.refusal("limpia", rules.limpia, view["scores"][side_of(view["seat"])])
    ronda_counts = rules.caida_claim(view["seat"], with_own_ronda=True).points > rules.caida

    def worth(play: LegalPlay) -> tuple[bool, bool, int]:
        # A turn offers one caida at most, and no limpia is worth more.
        take, caida = play["take"], is_caida(play, view)
        scores = caida or (limpia_counts and 0 < len(take) == len(view["table"]))
        return caida and ronda_counts and is_ronda(play["card"], history), scores, len(take)

    worths = list(map(worth, legal))
    return [play for play, its in zip(legal, worths, strict=True) if its == max(worths)]
