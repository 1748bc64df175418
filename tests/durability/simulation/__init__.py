"""The four services' real handlers in one thread, in simulated time, with a seed for all chance."""

from .players import Player
from .seeds import check, run_seed
from .stage import Stage
from .world import Weather, World

__all__ = ["Player", "Stage", "Weather", "World", "check", "run_seed"]
