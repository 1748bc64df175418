"""The id in a 503, which leads to a line of the log that says why."""

import logging
import math
import secrets
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

log = logging.getLogger(__name__)

LINES_IN_A_WINDOW: Final = 10
WINDOW_SECONDS: Final = 10


@dataclass
class _Window:
    ends_at: float = -math.inf
    lines: int = 0
    last_id: str = ""


class UnavailableLog:
    """An outage fails every request, so each cause may write only a few lines in a window.

    The answers past that share the id of the cause's last line. Every id is thus in the log.
    """

    def __init__(self, level: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._level, self._clock = level, clock
        self._windows: dict[str, _Window] = defaultdict(_Window)

    def id_for(self, cause: str, reason: str) -> str:
        window = self._windows[cause]
        if (now := self._clock()) >= window.ends_at:
            window.ends_at, window.lines = now + WINDOW_SECONDS, 0
        if window.lines < LINES_IN_A_WINDOW:
            window.lines, window.last_id = window.lines + 1, secrets.token_hex(8)
            fields = {"id": window.last_id, "cause": cause, "reason": reason}
            log.log(self._level, "answered 503", extra=fields)
        return window.last_id
