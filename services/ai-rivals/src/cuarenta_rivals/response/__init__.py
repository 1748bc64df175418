"""A best response to one level in temporada: the arena's measure of how far it can be exploited."""

from pathlib import Path
from typing import Final, Literal

RESPONSES: Final = {f"response-{level}": level for level in (13, 14)}
"""The level that each was trained against. The weaker one shows that the method finds holes."""


def model_file(level: int, part: Literal["mimic", "value"]) -> Path:
    return Path(__file__).with_name("models") / f"{level}-{part}.npy"
