"""The system's Chromium, for the benchmarks and the tests."""

import os
import shutil
from typing import Final

MISSING: Final = ("Chromium is missing", "install it, or set CHROMIUM to its path")
# The headless shell opens a page in well under half the whole browser's CPU time.
_PROGRAMS: Final = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def chromium_path() -> str | None:
    names = (os.environ.get("CHROMIUM"), *_PROGRAMS)
    return next(filter(None, (shutil.which(name) for name in names if name)), None)
