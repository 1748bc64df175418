"""A tournament's events, as they are stored. An entry is known by its number."""

from typing import Literal, TypeAlias

from msgspec import Struct

from cuarenta_contracts.tournaments import DecidedBy, Terms

Sides: TypeAlias = tuple[int | None, int | None]
"""The entries that meet in a round. One that meets `None` has a bye."""

Reason: TypeAlias = Literal["withdrew", "removed", "account_gone"]


class _Event(Struct, frozen=True, tag_field="type"):
    pass


class Created(_Event, frozen=True, tag="created"):
    """The name is kept outside the log, since it is a user's text and may have to be erased."""

    organiser: str
    terms: Terms


class NameRemoved(_Event, frozen=True, tag="name_removed"):
    pass


class PartnerProposed(_Event, frozen=True, tag="partner_proposed"):
    """It replaces the player's earlier proposal. With no `partner`, it only takes that back."""

    player: str
    partner: str | None


class Entered(_Event, frozen=True, tag="entered"):
    entry: int
    players: tuple[str, ...]


class Withdrawn(_Event, frozen=True, tag="withdrawn"):
    entry: int
    reason: Reason


class Started(_Event, frozen=True, tag="started"):
    """`draw` has the entries in the order that chance gave them."""

    draw: tuple[int, ...]
    rounds: int


class RoundPaired(_Event, frozen=True, tag="round_paired"):
    """The pairings are stored, so that no later way of pairing can change a past round."""

    pairings: tuple[Sides, ...]


class MatchOrdered(_Event, frozen=True, tag="match_ordered"):
    """The id is stored before match is asked, so that asking again can only name the same match.

    Here and below, `table` is a pairing's place in the latest round, from 0.
    """

    table: int
    match: str


class MatchSeated(_Event, frozen=True, tag="match_seated"):
    """The feed has shown that the table's latest match exists."""

    table: int


class MatchDecided(_Event, frozen=True, tag="match_decided"):
    table: int
    side: int
    by: DecidedBy


class PairingDecided(_Event, frozen=True, tag="pairing_decided"):
    table: int
    winner: int | None


class Finished(_Event, frozen=True, tag="finished"):
    pass


class Cancelled(_Event, frozen=True, tag="cancelled"):
    pass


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
    | MatchDecided
    | PairingDecided
    | Finished
    | Cancelled
)
