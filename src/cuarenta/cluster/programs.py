"""Finding the programs that a cluster runs, and fetching the missing ones into a cache."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock

from ..console import CommandError, say
from .parts import last_lines

KAFKA_VERSION = "4.2.1"
OLDEST_JAVA = 17

_POM = f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>cuarenta</groupId><artifactId>broker</artifactId><version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId>
      <version>{KAFKA_VERSION}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId><version>1.7.36</version>
    </dependency>
  </dependencies>
</project>
"""

# Where packages put PostgreSQL's server when they keep it off PATH.
_POSTGRES_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)


def cache_folder() -> Path:
    if chosen := os.environ.get("XDG_CACHE_HOME"):
        return Path(chosen) / "cuarenta"
    if os.geteuid() == 0:  # PostgreSQL then runs as another user, who can't enter root's home.
        return Path("/var/cache/cuarenta")
    return Path.home() / ".cache/cuarenta"


def java() -> Path:
    home = os.environ.get("JAVA_HOME")
    for found in (home and shutil.which("java", path=f"{home}/bin"), shutil.which("java")):
        if found and _major([found, "-version"]) >= OLDEST_JAVA:
            return Path(found)
    remedy = f"Java {OLDEST_JAVA} or later (Debian: default-jre-headless)"
    return from_conda("java-21", ["openjdk=21"], remedy) / "java"


def kafka_jars() -> Path:
    """The folder of Apache Kafka's jars and those that they need."""

    def fetch(folder: Path) -> None:
        maven = shutil.which("mvn") or from_conda("maven", ["maven"], "Maven") / "mvn"
        folder.mkdir()
        (folder / "pom.xml").write_text(_POM)
        copy = ["dependency:copy-dependencies", "-DincludeScope=runtime", "-DoutputDirectory=jars"]
        _fetch(f"Apache Kafka {KAFKA_VERSION}", [maven, "-B", "-f", folder, *copy], folder)

    return _cached(f"kafka-{KAFKA_VERSION}", fetch) / "jars"


def kafka_class_archive(java: Path) -> Path:
    """Where Kafka's classes are kept as this Java has them once loaded."""
    built = int(java.stat().st_mtime)
    return cache_folder() / f"kafka-{KAFKA_VERSION}-classes-{built}" / "classes.jsa"


def make_once(file: Path, make: Callable[[], None]) -> None:
    """For a file in a folder of its own in the cache. If `make` writes none, it isn't retried."""

    def fetch(folder: Path) -> None:
        folder.mkdir()
        make()

    _cached(file.parent.name, fetch)


def postgres_programs(major: int | None = None) -> Path:
    """The folder of `initdb` and `postgres`: of version `major`, or else the newest here."""
    folders = [folder for pattern in _POSTGRES_FOLDERS for folder in Path("/").glob(pattern)]
    if on_path := shutil.which("initdb"):
        folders.append(Path(on_path).resolve().parent)
    versions = {_major([folder / "postgres", "--version"]): folder for folder in folders}
    usable = [found for found in versions if found == major or (major is None and found >= 14)]
    if usable:
        return versions[max(usable)]
    remedy = f"PostgreSQL {major or '14 or later'} (Debian: postgresql)"
    return from_conda(f"postgresql-{major or 17}", [f"postgresql={major or 17}"], remedy)


def from_conda(name: str, packages: Sequence[str], remedy: str) -> Path:
    """The folder of programs from conda-forge's `packages`. `remedy` is the other way to them."""

    def fetch(folder: Path) -> None:
        client = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        if client is None:
            raise CommandError(
                f"install {remedy}, or install micromamba, with which Cuarenta fetches it itself."
            )
        create = [client, "create", "-y", "-p", str(folder), "--override-channels"]
        _fetch(", ".join(packages), [*create, "-c", "conda-forge", *packages], folder)

    return _cached(name, fetch) / "bin"


def _cached(name: str, fetch: Callable[[Path], None]) -> Path:
    folder = cache_folder() / name
    whole = folder / ".whole"  # Written last, so that a fetch that was cut short starts again.
    if whole.exists():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not whole.exists():
                shutil.rmtree(folder, ignore_errors=True)
                fetch(folder)
                whole.touch()
    except OSError as error:
        raise CommandError(
            f"can't fetch into {folder}: {error}. XDG_CACHE_HOME chooses another place."
        ) from None
    return folder


def _fetch(what: str, command: Sequence[str | Path], folder: Path) -> None:
    say(f"Fetching {what} into {folder} (only this once) ...")
    log, began = Path(f"{folder}.log"), time.monotonic()
    # Maven looks for Java on PATH, and conda's Maven brings its own beside it.
    path = os.pathsep.join([os.environ.get("PATH", ""), str(Path(command[0]).parent)])
    with (
        log.open("wb") as output,
        subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env=os.environ | {"PATH": path},
        ) as process,
    ):
        while True:
            try:
                process.wait(1 if sys.stderr.isatty() else 10)
                break
            except subprocess.TimeoutExpired:
                progress = f"  {time.monotonic() - began:3.0f} s  {last_lines(log, 1)[-66:]:66}"
                print(progress, end="\r" if sys.stderr.isatty() else "\n", file=sys.stderr)
    if process.returncode:
        raise CommandError(f"could not fetch {what}. The end of {log}:\n{last_lines(log)}")
    say(f"  fetched in {time.monotonic() - began:.0f} s".ljust(76))


def _major(command: Sequence[str | Path]) -> int:
    """The major version that a program prints, or 0 if it doesn't run."""
    try:
        answer = subprocess.run(command, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return 0
    found = re.search(r'(?:version "|\(PostgreSQL\) )(\d+)', answer.stdout + answer.stderr)
    return int(found[1]) if found else 0
