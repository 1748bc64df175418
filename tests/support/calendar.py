"""Another date for a forked platform, whose clock then runs on from there.

Give the platform the `env` of a `Calendar`. Pauses and time-outs still take their real time.
"""

import os
import time
from pathlib import Path

from cuarenta_runtime.service import Wiring


class Calendar:
    def __init__(self, folder, now):
        self._file = folder / "clock-offset"
        self.env = {"TEST_CLOCK_FILE": self._file}
        self.move_to(now)

    def move_to(self, now):
        draft = self._file.with_suffix(".new")
        draft.write_text(str(now.timestamp() - time.time()))
        draft.replace(self._file)


def install():
    if not (file := os.environ.get("TEST_CLOCK_FILE")):
        return
    real = time.time
    time.time = lambda: real() + float(Path(file).read_text())
    defaults = Wiring.__init__.__defaults__
    Wiring.__init__.__defaults__ = tuple(time.time if each is real else each for each in defaults)
