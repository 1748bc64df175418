"""Platforms that the tests of one folder share. They end with it, since even idle ones use CPU."""

import pytest

from .platform import Platform

# Every test comes from one address, which the rate limits would take for one greedy player.
UNLIMITED = {"CUARENTA_RATE_LIMITS": "off"}


@pytest.fixture(scope="package")
def embedded(tmp_path_factory):
    """Use names of your own, and break nothing."""
    with Platform("embedded", tmp_path_factory.mktemp("embedded"), env=UNLIMITED) as running:
        yield running


@pytest.fixture(scope="package")
def cluster(tmp_path_factory):
    """The same on Kafka and PostgreSQL, with each service as its own process."""
    with Platform("cluster", tmp_path_factory.mktemp("cluster"), env=UNLIMITED) as running:
        yield running


@pytest.fixture(scope="package", params=["embedded", "cluster"])
def mode(request):
    return request.param


@pytest.fixture(scope="package")
def platform(request, mode):
    """The shared platform of each mode in turn."""
    return request.getfixturevalue(mode)
