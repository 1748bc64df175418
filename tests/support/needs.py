"""A test whose part can't be had is skipped, except in CI, where that would hide a fault."""

import os

import pytest

from cuarenta.console import CommandError


def require(found, reason, remedy):
    """Return `found` if it is true: `require(shutil.which("npm"), "no npm", "install Node.js")`."""
    if not found:
        _give_up(f"{reason}: {remedy}")
    return found


def required(fetch, *args, **options):
    """Call something that fetches a program, and whose error gives the reason and the remedy."""
    try:
        return fetch(*args, **options)
    except CommandError as error:
        _give_up(str(error))


def _give_up(message):
    if os.environ.get("CI", "").strip().lower() in ("true", "1"):
        pytest.fail(message, pytrace=False)
    pytest.skip(message)
