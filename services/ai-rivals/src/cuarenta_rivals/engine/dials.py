"""All that makes one rival differ from another. Importing this compiles nothing."""

from typing import NamedTuple


class Dials(NamedTuple):
    """The defaults are the engine at its strongest. Noise and likings are in points."""

    memory: float = 1.0
    """The chance of recalling a card from an earlier deal; the others are misremembered."""
    inference: float = 1.0
    """The chance of heeding what the other seat has declined and announced."""
    foresight: float = 1.0
    """The weight of the chance of winning against instinct, which grabs every caida."""
    depth: float = 500.0
    """The search follows a line while its chance is one in `depth` or more. At 0 there is none."""
    noise: float = 0.01
    """The spread of its errors in weighing a play. There are none while a caida is on offer."""
    cards: float = 0.0
    """The liking for each card taken."""
    prey: float = 0.0
    """The liking for keeping ranks that the other seat may yet lay."""
    sweep: float = 0.0
    """The liking for a limpia, and for a table that its own hand could clear."""
    safety: float = 0.0
    """The dislike of laying a rank that the other seat may hold."""
    bait: float = 0.0
    """The liking for laying one of a pair."""
    reading: float = 0.0
    """In temporada, how many hands the search asks the mimic about. At 0 it goes by the habits."""
    respect: float = 0.5
    """The chance that it gives the other seat of being an expert, before it sees any play."""
