"""Projections of the feed: a `Projector` runs a `Projection`, and a `Follower` feeds them."""

from .follower import Follower
from .projection import Projection, Transaction
from .projector import Projector

__all__ = ["Follower", "Projection", "Projector", "Transaction"]
