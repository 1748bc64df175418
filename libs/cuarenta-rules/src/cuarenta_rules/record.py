"""A record: the decks and plays from which a whole match follows."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Final, Literal, NotRequired, Self, TypedDict

from .cards import Card, Cards
from .events import CardPlayed, CardsDealt, Event, MatchAbandoned
from .ruleset import Ruleset
from .shuffle import Shuffle

FORMAT: Final = 1


class RecordError(ValueError):
    """A record that is malformed, has an illegal play, or wasn't shuffled as it claims."""

    def __init__(
        self,
        code: Literal["bad_record", "bad_shuffle", "illegal_play"],
        message: str,
        play: int | None = None,
    ) -> None:
        super().__init__(message)
        self.code, self.message, self.play = code, message, play

    def to_json(self) -> dict[str, Any]:
        place = {} if self.play is None else {"play": self.play}
        return {"code": self.code, **place, "message": self.message}


class RecordedPlay(TypedDict):
    card: Card
    take: NotRequired[list[Card] | None]


class RecordJson(TypedDict):
    """A record as it is written. The feed's and the API's types of a record come from this."""

    format: int
    ruleset: str
    seats: NotRequired[int | None]
    dealer: int
    start: NotRequired[list[int] | None]
    decks: list[list[Card]]
    plays: list[RecordedPlay]
    abandoned: NotRequired[int | None]
    seed: NotRequired[str | None]
    cut: NotRequired[str | None]
    commitment: NotRequired[str | None]


@dataclass(frozen=True, slots=True)
class Record:
    """A record once it is read, with its ruleset and its shuffle as objects."""

    ruleset: Ruleset
    dealer: int
    decks: tuple[Cards, ...]
    plays: tuple[tuple[Card, Cards | None], ...]
    start: tuple[int, ...] = (0, 0)
    abandoned: int | None = None
    shuffle: Shuffle | None = None
    commitment: str | None = None
    seats: int = 2

    @classmethod
    def of(
        cls, events: Iterable[Event], shuffle: Shuffle, ruleset: Ruleset, seats: int = 2
    ) -> Self:
        """The record of a match that was dealt from `shuffle`."""
        decks, plays, abandoned = [], [], None
        for event in events:
            match event:
                case CardsDealt(deal=0):
                    decks.append(event.cards)
                case CardPlayed():
                    plays.append((event.card, event.take))
                case MatchAbandoned():
                    abandoned = event.seat
        return cls(
            ruleset,
            shuffle.dealer_of(seats),
            tuple(decks),
            tuple(plays),
            abandoned=abandoned,
            shuffle=shuffle,
            commitment=shuffle.commitment,
            seats=seats,
        )

    def to_json(self) -> dict[str, Any]:
        data: RecordJson = {
            "format": FORMAT,
            "ruleset": self.ruleset.id,
            "dealer": self.dealer,
            "start": list(self.start),
            "decks": [list(deck) for deck in self.decks],
            "plays": [
                {"card": card} if take is None else {"card": card, "take": list(take)}
                for card, take in self.plays
            ],
        }
        if self.seats != 2:
            data["seats"] = self.seats
        if self.abandoned is not None:
            data["abandoned"] = self.abandoned
        if self.shuffle is not None:
            data["seed"], data["cut"] = self.shuffle.seed, self.shuffle.cut
        if self.commitment is not None:
            data["commitment"] = self.commitment
        return dict(data)
