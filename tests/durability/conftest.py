import asyncio

import pytest

from bench import deployment as bench
from bench.chaos.trial import SETTINGS
from bench.deployment import REPLICAS
from tests.support import Platform, run_cuarenta
from tests.support.platform_fixtures import mode

from .simulation import Stage

__all__ = ["mode"]

# On a busy machine, a real player's 20 s can pass with no outage at all.
PATIENT = SETTINGS | {"CUARENTA_IDLE_SECONDS": "900", "CUARENTA_TURN_SECONDS": "900"}


class Deployment(bench.Deployment):
    async def operate(self, *arguments):
        """In a fork, as in the other tests."""
        return await asyncio.to_thread(run_cuarenta, *arguments, "--data", self.data, timeout=600)


@pytest.fixture(scope="module")
def stage():
    with Stage() as ready:
        yield ready


@pytest.fixture(scope="module")
def breakable(tmp_path_factory):
    """A cluster with its own Kafka and PostgreSQL. A test leaves it able to mend itself."""
    data = tmp_path_factory.mktemp("breakable")
    with Platform("cluster", data, REPLICAS, PATIENT, own_servers=True) as running:
        yield running


@pytest.fixture
def deployment(breakable):
    breakable.wait_ready()
    return Deployment(breakable.data)
