"""A running `cuarenta up`, and the handles that faults pull on it."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Final

import aiohttp
import psutil

from cuarenta.cluster.parts import end_with_parent
from cuarenta.folder import DataFolder, database_setting
from cuarenta.ports import LOOPBACK, free_port, url_of
from cuarenta_runtime.database import Database
from cuarenta_runtime.settings import PREFIX, Settings, load_settings, sqlite_url

SERVICES: Final = ("gateway", "match", "ai-rivals", "season")
REPLICAS: Final = 2
PARTITIONS: Final = 8  # As in production. `cuarenta up --cluster` would take one for each replica.
COMMAND: Final = (sys.executable, "-m", "cuarenta")


async def until(check: Callable[[], Awaitable[bool]], what: str, patience: float = 180) -> None:
    deadline = time.monotonic() + patience
    while not await check():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {patience:g} s for {what}")
        await asyncio.sleep(0.25)


def environment_with(settings: Mapping[str, str]) -> dict[str, str]:
    """This shell's own settings are left out, so that all others are the defaults."""
    env = {name: text for name, text in os.environ.items() if not name.startswith(PREFIX)}
    return env | dict(settings)


async def run_command(settings: Mapping[str, str], *arguments: str | Path) -> str:
    """What `cuarenta` prints. It raises if the command fails."""
    command, env = [*COMMAND, *arguments], environment_with(settings)
    return await asyncio.to_thread(subprocess.check_output, command, env=env, encoding="utf-8")


def replicas_of(service: str) -> list[str]:
    return [f"{service}-{n}" for n in range(REPLICAS)]


class Deployment:
    """It signals only the supervisor named in `data`, and that process's descendants."""

    def __init__(self, data: Path) -> None:
        if (layout := DataFolder(data).layout()) is None:
            raise FileNotFoundError(f"no platform runs in {data}")
        self.data, self.layout = data, layout
        self._supervisor = psutil.Process(layout.pid)

    @property
    def settings(self) -> Settings:
        """For a Kafka client."""
        kafka = {
            name.removeprefix(PREFIX).lower(): text
            for name, text in self.layout.settings.items()
            if name.startswith((f"{PREFIX}KAFKA_", f"{PREFIX}TOPIC_PREFIX"))
        }
        return load_settings(Settings, secret="-" * 32, **kafka)

    def database(self, service: str) -> Database:
        if self.layout.mode == "embedded":
            return Database(sqlite_url(self.data / f"{service}.db"))
        return Database(self.layout.settings[database_setting(service)])

    async def process(self, part: str) -> psutil.Process:
        """Waits for a part that is between two lives."""
        found: list[psutil.Process] = []

        async def runs() -> bool:
            with suppress(FileNotFoundError, psutil.NoSuchProcess):
                process = psutil.Process(int((self.data / f"pids/{part}.pid").read_text()))
                if process.ppid() == self._supervisor.pid and not _has_ended(process):
                    found.append(process)
            return bool(found)

        await until(runs, f"{part} to run")
        return found[0]

    async def end(self, part: str, how: signal.Signals = signal.SIGKILL) -> None:
        await _end(await self.process(part), how)

    @asynccontextmanager
    async def down(self, *parts: str, how: signal.Signals = signal.SIGKILL) -> AsyncIterator[None]:
        """End the parts, and keep the supervisor from starting them again until the block ends."""
        processes = [await self.process(part) for part in parts]
        with _frozen([self._supervisor]):
            await asyncio.gather(*(_end(process, how) for process in processes))
            yield

    @asynccontextmanager
    async def frozen(self, part: str) -> AsyncIterator[None]:
        process = await self.process(part)
        with _frozen([process]), _frozen(process.children(recursive=True)):
            yield

    async def wait_ready(self, *parts: str) -> None:
        """For those named, or else for all."""
        urls = [url_of(LOOPBACK, self.layout.ports[part]) for part in parts]
        if not parts:
            ports = self.layout.ports.items()
            urls = [url_of(LOOPBACK, port) for name, port in ports if name.startswith(SERVICES)]
            urls += self.layout.urls
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(15)) as session:

            async def ready() -> bool:
                with suppress(aiohttp.ClientError, TimeoutError):
                    while urls:
                        async with session.get(f"{urls[0]}/readyz") as answer:
                            if answer.status != 200:
                                break
                        del urls[0]
                return not urls

            await until(ready, f"{', '.join(parts) or 'the platform'} to be ready")

    async def operate(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        """An operator's command."""
        command = [*COMMAND, *arguments, "--data", str(self.data)]
        return await asyncio.to_thread(
            subprocess.run, command, capture_output=True, encoding="utf-8", timeout=600
        )


@asynccontextmanager
async def launched(
    data: Path,
    settings: Mapping[str, str],
    replicas: int = REPLICAS,
    embedded: bool = False,
    restore: Path | None = None,
) -> AsyncIterator[Deployment]:
    """A cluster has its own Kafka and PostgreSQL, whatever servers this shell's settings name."""
    mode = [] if embedded else ["--cluster", "--replicas", str(replicas)]
    arguments = [*mode, "--port", str(free_port(run=replicas))]
    arguments += ["--restore", str(restore)] if restore else []
    (data / "logs").mkdir(parents=True)
    with (data / "logs/up.log").open("wb") as log:
        process = subprocess.Popen(
            [*COMMAND, "up", *arguments, "--data", str(data)],
            env=environment_with(settings),
            stdout=log,
            stderr=log,
            start_new_session=True,
            preexec_fn=end_with_parent(signal.SIGKILL),
        )

    async def started() -> bool:
        said = (data / "logs/up.log").read_text()
        if process.poll() is not None:
            raise RuntimeError(f"cuarenta up failed:\n{said}")
        return "is ready at" in said

    try:
        await until(started, "the cluster to start", 900)  # The first start fetches Kafka.
        yield Deployment(data)
    finally:
        process.terminate()
        await asyncio.to_thread(process.wait)


@contextmanager
def _frozen(processes: Sequence[psutil.Process]) -> Iterator[None]:
    _signal(processes, signal.SIGSTOP)
    try:
        yield
    finally:
        _signal(processes, signal.SIGCONT)


def _signal(processes: Sequence[psutil.Process], how: signal.Signals) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(how)


async def _end(process: psutil.Process, how: signal.Signals) -> None:
    """SIGKILL takes the children too, or PostgreSQL's would finish their work in peace."""
    family = [process, *process.children(recursive=True)] if how == signal.SIGKILL else [process]
    _signal(family, how)

    async def ended() -> bool:
        return _has_ended(process)

    await until(ended, f"process {process.pid} to end")


def _has_ended(process: psutil.Process) -> bool:
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
