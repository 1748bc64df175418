"""Fixtures for tests of the API."""

import aiohttp
import pytest

from .api import Caller


@pytest.fixture
async def visit():
    """Gives a caller with no token at a platform's first gateway."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield lambda platform: Caller(session, platform.url)


@pytest.fixture
def anybody(platform, visit):
    return visit(platform)
