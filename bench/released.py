"""The code of 1.1.0, the last release, from git, to run on today's dependencies."""

import io
import os
import subprocess
import tarfile
from pathlib import Path
from typing import Final

from cuarenta.console import CommandError

RELEASE: Final = "c942a2d"
_ROOT: Final = Path(__file__).parent.parent


def unpack_release(folder: Path, *paths: str) -> Path:
    """Its files under `paths`, or else all of them, into `folder`."""
    archive = ["git", "archive", RELEASE, *paths]
    if (done := subprocess.run(archive, cwd=_ROOT, capture_output=True)).returncode:
        raise CommandError(f"this clone lacks the commit {RELEASE}: git fetch --unshallow")
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


def released_environment(folder: Path) -> dict[str, str]:
    """Unpack it into `folder`. With these variables, Python imports it in place of today's."""
    unpack_release(folder, "src", "libs", "services")
    sources = [folder / "src", *sorted(folder.glob("*/*/src"))]
    return {"PYTHONPATH": os.pathsep.join(map(str, sources))}
