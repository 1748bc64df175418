"""Where the compiled engine is kept, once for all the processes and installs of one user."""

import atexit
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from itertools import product
from pathlib import Path
from typing import Final

from filelock import FileLock

import cuarenta_rules

VARIABLE: Final = "CUARENTA_KERNEL_CACHE"


def sources() -> list[Path]:
    """The files that the cached machine code is made from. A change to one gives a new folder."""
    here = Path(__file__).parent
    packages = here / "engine", Path(cuarenta_rules.__file__).parent
    files = [source for package in packages for source in sorted(package.glob("*.py"))]
    return [*files, here / "coach" / "playouts.py"]


def _fingerprint() -> str:
    """All that the machine code depends on. Numba would heed an entry's own file alone."""
    from llvmlite import binding

    processor = f"{binding.get_host_cpu_name()} {binding.get_host_cpu_features().flatten()}"
    chosen = [os.environ.get(name) for name in ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")]
    target = chosen if chosen[0] == "generic" or None not in chosen else [processor, *chosen]
    digest = sha256(f"{sys.version} {version('numba')} {target}".encode())
    for source in sources():
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _is_writable(path: Path) -> bool:
    try:
        path.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError:
        return False
    return True


def _holds_engine(path: Path) -> bool:
    try:
        wanted = product(("answers", "playouts"), ("nbi", "nbc"))
        return all(any(path.glob(f"{module}.*.{kind}")) for module, kind in wanted)
    except OSError:
        return False


def configured_root() -> Path:
    if root := os.environ.get(VARIABLE, "").strip():
        return Path(root).absolute()
    # Unlike Path.home(), this never raises for a user who has no home.
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return Path(caches) / "cuarenta" / "kernels"


@cache
def folder() -> Path:
    """This engine's folder. If that is read-only and lacks it, one that lasts for this process."""
    wanted = configured_root() / _fingerprint()
    if wanted.is_absolute() and (_holds_engine(wanted) or _is_writable(wanted)):
        return wanted
    root = Path(tempfile.mkdtemp(prefix="cuarenta-kernels-"))
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    (root / wanted.name).mkdir()
    return root / wanted.name


def is_filled() -> bool:
    return _holds_engine(folder())


def empty() -> None:
    for compiled in folder().glob("*.nb[ci]"):
        compiled.unlink(missing_ok=True)


@contextmanager
def sole_compiler() -> Iterator[None]:
    """Wait for any other process that is compiling, so as to find its work done."""
    if is_filled():
        yield
        return
    with FileLock(folder() / "lock"):
        yield


def environment() -> dict[str, str]:
    """The variables with which a child process uses this same folder."""
    return os.environ | {VARIABLE: str(folder().parent)}
