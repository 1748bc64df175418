"""Running platforms for the tests that cross services. docs/testing.md describes them."""

from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support import Platform

# Every test comes from one address, which the rate limits would take for one greedy player.
UNLIMITED = {"CUARENTA_RATE_LIMITS": "off"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker runs a whole folder, in order, so what its tests share is started only once."""
    here = Path(__file__).parent
    for item in items:
        if item.path.is_relative_to(here):
            item.add_marker(pytest.mark.xdist_group(item.path.relative_to(here).parts[0]))


@pytest.fixture(scope="session")
def embedded(tmp_path_factory):
    """An embedded platform that all tests share: use names of your own, and break nothing."""
    with Platform("embedded", tmp_path_factory.mktemp("embedded"), env=UNLIMITED) as running:
        yield running


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """The same on Kafka and PostgreSQL, with each service as its own process."""
    with Platform("cluster", tmp_path_factory.mktemp("cluster"), env=UNLIMITED) as running:
        yield running


@pytest.fixture(scope="session", params=["embedded", "cluster"])
def mode(request):
    return request.param


@pytest.fixture(scope="session")
def platform(request, mode):
    """The shared platform of each mode in turn."""
    return request.getfixturevalue(mode)


@pytest.fixture
def start_platform(tmp_path_factory):
    """Starts platforms for this test alone. Takes `Platform`'s arguments, with `data` optional."""
    with ExitStack() as running:

        def start(mode, data=None, env=None, **options):
            data = data or tmp_path_factory.mktemp(mode)
            env = UNLIMITED | (env or {})
            return running.enter_context(Platform(mode, data, env=env, **options))

        yield start
