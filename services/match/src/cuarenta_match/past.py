"""A match's closed deals, as little of them as its record and its rival need.

It is text, since ten thousand live matches' events would be millions of objects to hold and scan.
"""

from collections.abc import Iterable

from msgspec import Struct

import cuarenta_rules as rules


class Past(Struct, frozen=True):
    """Both go by deck, the one in play included. Its plays are written as a rival is told them."""

    decks: tuple[str, ...] = ()
    plays: tuple[str, ...] = ()

    def closing(self, deal: Iterable[rules.Event]) -> "Past":
        plays = [" ".join((e.card, *e.take)) for e in deal if isinstance(e, rules.CardPlayed)]
        if not plays:
            return self
        *before, so_far = self.plays
        return Past(self.decks, (*before, ",".join(filter(None, (so_far, *plays)))))

    def opening(self, deck: rules.Cards) -> "Past":
        return Past((*self.decks, " ".join(deck)), (*self.plays, ""))

    def every_deck(self) -> tuple[rules.Cards, ...]:
        return tuple([tuple(deck.split()) for deck in self.decks])

    def every_play(self) -> tuple[tuple[rules.Card, rules.Cards], ...]:
        plays = (play.split() for deck in self.plays if deck for play in deck.split(","))
        return tuple([(card, tuple(take)) for card, *take in plays])
