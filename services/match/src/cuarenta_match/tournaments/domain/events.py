"""A tournament's events. An entry is known by its number, and a person by an opaque id.

They hold no secret, so the feed shows them as they are stored. After a change, `make specs`
generates the feed's models again.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from cuarenta_contracts.tournaments import DecidedBy, Terms

Sides: TypeAlias = tuple[int | None, int | None]
"""The entries that meet in a round. One that meets `None` has a bye."""

Reason: TypeAlias = Literal["withdrew", "removed", "account_gone"]


class _Event(Struct, frozen=True, tag_field="type"):
    pass


class Created(_Event, frozen=True, tag="tournament_created"):
    """Always the first. The name is in no event, since it may have to be erased."""

    organiser: str
    terms: Terms


class NameRemoved(_Event, frozen=True, tag="tournament_name_removed"):
    """An operator has erased its name."""


class PartnerProposed(_Event, frozen=True, tag="tournament_partner_proposed"):
    """It replaces the player's earlier proposal. With no `partner`, it only takes that back."""

    player: str
    partner: str | None


class Entered(_Event, frozen=True, tag="tournament_entered"):
    """A player, or a pair, has entered. Later events know them by the number `entry`."""

    entry: int
    players: tuple[str, ...]


class Withdrawn(_Event, frozen=True, tag="tournament_withdrawn"):
    """The entry is paired no more, and loses its live match."""

    entry: int
    reason: Reason


class Started(_Event, frozen=True, tag="tournament_started"):
    """`draw` has the entries in the order that chance gave them."""

    draw: tuple[int, ...]
    rounds: int


class RoundPaired(_Event, frozen=True, tag="tournament_round_paired"):
    """The entries that meet at each table, by side. One that meets null has a bye.

    The pairings are stored, so that no later way of pairing can change a past round.
    """

    pairings: tuple[Sides, ...]


class MatchOrdered(_Event, frozen=True, tag="tournament_match_ordered"):
    """A table's next match. `table` is always a pairing's place in the latest round, from 0.

    The id is stored before the match is asked for, so that asking again can only name the same one.
    """

    table: int
    match: str


class MatchSeated(_Event, frozen=True, tag="tournament_match_seated"):
    """The table's latest match exists."""

    table: int


class MatchVoided(_Event, frozen=True, tag="tournament_match_voided"):
    """The table's latest match counts for nobody, and another takes its place."""

    table: int


class MatchDecided(_Event, frozen=True, tag="tournament_match_decided"):
    """The table's latest match goes to `side`, or to nobody if neither side turned up."""

    table: int
    side: int | None
    by: DecidedBy


class PairingDecided(_Event, frozen=True, tag="tournament_pairing_decided"):
    """`winner` is the entry that has won the round at this table, or null for neither."""

    table: int
    winner: int | None


class Finished(_Event, frozen=True, tag="tournament_finished"):
    """Its last round has all its results."""


class Cancelled(_Event, frozen=True, tag="tournament_cancelled"):
    """It ends with no winner."""


Event: TypeAlias = (
    Created
    | NameRemoved
    | PartnerProposed
    | Entered
    | Withdrawn
    | Started
    | RoundPaired
    | MatchOrdered
    | MatchSeated
    | MatchVoided
    | MatchDecided
    | PairingDecided
    | Finished
    | Cancelled
)
