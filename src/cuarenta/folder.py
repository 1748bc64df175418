"""The data folder of `cuarenta up`: its lock, its secret and its note of what runs from it."""

import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from .console import CommandError

SHORTEST_SECRET = 32
STORING_SERVICES = ("match", "season", "gateway")


def default_data() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share") / "cuarenta"


def database_setting(service: str) -> str:
    """A service knows only its own database; the operator's commands are told each by name."""
    return f"CUARENTA_{service.upper()}_DATABASE_URL"


@dataclass(frozen=True)
class Layout:
    """Where the platform last ran, so that the operator's commands need only `--data`."""

    mode: Literal["embedded", "cluster"]
    pid: int
    urls: list[str]
    ports: dict[str, int] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self._lock = FileLock(self.path / "lock", blocking=False)

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Hold the folder. The system frees it however this process ends."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout:
            layout = self.layout()
            holder = f" (process {layout.pid}, at {layout.urls[0]})" if layout else ""
            raise CommandError(
                f"the data folder {self.path} is in use by another `cuarenta up`{holder}."
                " Stop that one, or choose another folder with --data."
            ) from None
        except OSError as error:
            cause = "it is a file" if self.path.is_file() else error.strerror
            raise CommandError(
                f"can't keep data in {self.path}: {cause}. Choose another folder with --data."
            ) from None
        try:
            yield
        finally:
            self._lock.release()

    def in_use(self) -> bool:
        try:
            with self._lock:
                return False
        except Timeout:
            return True

    def secret(self) -> str:
        """CUARENTA_SECRET if it is set; otherwise the folder's own, made on first use."""
        source, secret = "CUARENTA_SECRET", os.environ.get("CUARENTA_SECRET", "").strip()
        if not secret:
            source, secret = str(self.path / "secret"), self.own_secret("secret")
        if len(secret) < SHORTEST_SECRET:
            raise CommandError(f"{source} must hold at least {SHORTEST_SECRET} characters.")
        return secret

    def own_secret(self, name: str) -> str:
        file = self.path / name
        if not file.exists():
            write_private(file, secrets.token_hex(32) + "\n")
        return file.read_text(encoding="utf-8-sig").strip()

    def layout(self) -> Layout | None:
        try:
            noted = json.loads((self.path / "layout.json").read_bytes())
            return Layout(**{each.name: noted[each.name] for each in fields(Layout)})
        except (OSError, ValueError, KeyError, TypeError):
            return None  # It holds no data: the next start writes it again.

    def note(self, layout: Layout) -> None:
        """Store `layout`, with the settings that this process was given beneath its own."""
        given = {name: text for name, text in os.environ.items() if name.startswith("CUARENTA_")}
        noted = asdict(layout) | {"settings": given | layout.settings}
        write_private(self.path / "layout.json", json.dumps(noted, indent=2) + "\n")


def write_private(file: Path, text: str) -> None:
    """Replace `file` whole or not at all, readable by its owner alone."""
    draft = file.with_name(f".{file.name}.new")
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
    with os.fdopen(descriptor, "w", encoding="utf-8") as stream:
        stream.write(text)
        stream.flush()
        os.fsync(descriptor)
    draft.replace(file)
