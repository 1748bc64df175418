"""Starts the platforms for a scenario, and notes how each differs from the defaults."""

import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

from ..deployment import PARTITIONS, Deployment, launched


class Platforms:
    """Each is new, so that no measurement inherits another's data or heap."""

    def __init__(self) -> None:
        self.started: list[str] = []
        """Each distinct one, as the command line that would start it."""

    @asynccontextmanager
    async def start(
        self,
        mode: str = "cluster",
        replicas: int = 1,
        rate_limits: bool = False,
        code: Mapping[str, str] | None = None,
    ) -> AsyncIterator[Deployment]:
        """All players share one address, so most scenarios need the rate limits off.

        `code` has the variables with which Python imports another version.
        """
        embedded = mode == "embedded"
        settings = {} if rate_limits else {"CUARENTA_RATE_LIMITS": "off"}
        settings |= {} if embedded else {"CUARENTA_KAFKA_PARTITIONS": str(PARTITIONS)}
        words = [f"{name}={text}" for name, text in settings.items()]
        words += ["cuarenta up" if embedded else f"cuarenta up --cluster --replicas {replicas}"]
        if (command := " ".join(words)) not in self.started:
            self.started.append(command)
        with tempfile.TemporaryDirectory(prefix="cuarenta-bench-") as folder:
            env = {**settings, **(code or {})}
            async with launched(Path(folder), env, replicas, embedded) as deployment:
                yield deployment
