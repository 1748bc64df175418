"""Projections of the feed: write a `Projection`, and a `Projector` runs it."""

from .projection import Projection, Transaction
from .projector import Projector

__all__ = ["Projection", "Projector", "Transaction"]
