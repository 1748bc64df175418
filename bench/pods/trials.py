"""The trials, and what each needs. As a program, it runs one inside the containment."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Callable, Coroutine, Mapping
from pathlib import Path
from typing import Any, Final, NamedTuple

from cuarenta.console import CommandError, say

from . import on_docker, on_kubernetes
from .programs import DOCKER, GO, KUBERNETES, fetch_gateway_api


class Trial(NamedTuple):
    run: Callable[[Path], Coroutine[Any, Any, None]]
    """Is given a folder of its own, which has its images."""
    packages: Mapping[str, str]
    tags: tuple[str, ...] = ("dev",)
    """Of the images that it runs: `dev` is this checkout, and `released` the last release."""
    fetch: Callable[[Path], None] | None = None
    """Puts what else it needs into that folder, while there is still a network."""


TRIALS: Final = {
    "smoke": Trial(on_kubernetes.try_smoke, KUBERNETES),
    "faults": Trial(on_kubernetes.try_faults, KUBERNETES),
    "upgrade": Trial(on_kubernetes.try_upgrade, KUBERNETES, ("dev", "released")),
    "operator": Trial(on_kubernetes.try_operator, KUBERNETES),
    "route": Trial(on_kubernetes.try_route, KUBERNETES | GO, fetch=fetch_gateway_api),
    "compose": Trial(on_docker.try_compose, DOCKER),
    "testcontainers": Trial(on_docker.try_testcontainers, DOCKER, tags=()),
}


def main(name: str, folder: Path) -> int:
    if os.getppid() != 1 or os.uname().nodename != "node":
        say("A trial changes the network that it runs in, so only `make pods` may start one.")
        return 2
    try:
        asyncio.run(TRIALS[name].run(folder))
    except CommandError as error:
        say(f"{name}: {error}")
        if "KUBECONFIG" in os.environ:
            subprocess.run(["kubectl", "get", "pods", "--all-namespaces", "--request-timeout=10s"])
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
