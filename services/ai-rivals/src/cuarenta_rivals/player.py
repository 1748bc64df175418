"""A rival's turn: from what its seat may know to one legal play."""

from collections.abc import Mapping, Sequence
from typing import Any

from cuarenta_rules import LegalPlay, View


def choose_play(
    rival_id: str, view: View, history: Sequence[Mapping[str, Any]], dice: bytes
) -> LegalPlay:
    """Take a caida, else the most cards, else lay the rank that is likeliest to be safe."""
    seen = [card[0] for card in view["hand"]]
    seen += [event["card"][0] for event in history if event["type"] == "card_played"]

    def worth(play: LegalPlay) -> tuple[bool, int, int]:
        last, rank = view["last"], play["card"][0]
        caida = last in play["take"] and last[0] == rank
        return caida, len(play["take"]), seen.count(rank)

    return max(view["legal"], key=worth)
