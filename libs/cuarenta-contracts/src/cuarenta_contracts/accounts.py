"""Deletions and bans, which the gateway decides and season keeps a copy of.

Either database may be replaced by an older copy of itself. A deletion is for good, so one that
either of them knows of is true. A ban can be lifted, so of two records the later one is true.
"""

from typing import Final

from .base import Id, Instant, Model
from .queries import Query


class BanChange(Model):
    """The last time that an account was banned, or had its ban lifted."""

    player: Id
    banned: bool
    at: Instant


class RemovalsQuestion(Model):
    deletions_known: int


class Removals(Model):
    """`deleted` lists every deleted account, or none if the asker knows of just as many."""

    deleted: list[Id]
    bans: list[BanChange]


REMOVALS: Final = Query("gateway", "removals", RemovalsQuestion, Removals)
