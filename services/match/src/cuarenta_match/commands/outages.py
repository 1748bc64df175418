"""The refusals that reach a player as 503, each with its cause for the operator."""

from dataclasses import dataclass
from typing import Final

from cuarenta_contracts.base import OutageCause
from cuarenta_rules import Refusal


@dataclass(frozen=True, slots=True)
class Outage(Refusal):
    cause: OutageCause


FULL: Final = Outage("unavailable", "All tables are taken: try again in a moment.", "overload")
LAPSED: Final = Outage("unavailable", "It came too late to be decided: ask again.", "timeout")
UNREADABLE: Final = Outage("unavailable", "This match can't be loaded just now.", "unreadable")
