"""Noticing a restore that was killed, so that nobody takes what it left for a deployment.

The databases carry a mark (see `cuarenta_runtime.restore_mark`). Checking a large backup and
starting PostgreSQL come before there is any database to mark, so a data folder also gets a note.
"""

import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..console import CommandError
from ..folder import DataFolder, Mode, up_command


class UnfinishedRestoreError(CommandError):
    def __init__(self, place: str, folder: DataFolder | None, mode: Mode) -> None:
        again, instead = "cuarenta restore FILE", "three new databases"
        if folder:
            again = f"{up_command(mode)} --restore FILE --data {shlex.quote(str(folder.path))}"
            instead = "a new folder"
        self.text = f"a restore into {place} has not finished"
        self.remedy = (
            f"If it was stopped, run it again: `{again}`. To begin with no data, use {instead}."
        )
        super().__init__(f"{self.text}. {self.remedy}")


def note_of(folder: DataFolder, mode: Mode) -> Path:
    return folder.path / f"unfinished-{mode}-restore"


def refuse_noted(folder: DataFolder | None, mode: Mode) -> None:
    if folder and note_of(folder, mode).exists():
        raise UnfinishedRestoreError(str(folder.path), folder, mode)


@contextmanager
def noted_restore(folder: DataFolder | None, mode: Mode) -> Iterator[None]:
    """The restore removes the note once it has marked the databases, and so does a refusal.

    A folder that has databases gets none: a restore aimed at it by mistake must not stop its start.
    """
    if folder is None or mode in folder.modes() or note_of(folder, mode).exists():
        yield
        return
    is_new = not folder.path.exists()
    with folder.claimed():
        note_of(folder, mode).touch()
    try:
        yield
    except CommandError:
        note_of(folder, mode).unlink(missing_ok=True)
        if is_new and {file.name for file in folder.path.iterdir()} <= {"lock"}:
            shutil.rmtree(folder.path)
        raise
