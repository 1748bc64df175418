"""What outlasts one world: the databases, which are emptied between worlds."""

import asyncio
import logging
import random
from contextlib import ExitStack
from unittest.mock import patch

from cuarenta_runtime.migrations import migrate

from .clockwork import InlineDatabase, VirtualLoop
from .world import BLUEPRINTS, World


class Stage:
    def __enter__(self):
        self._held = ExitStack()
        logging.disable(logging.WARNING)  # Every outage is logged, and there are thousands.
        self._held.callback(logging.disable, logging.NOTSET)
        self._databases = {
            name: InlineDatabase() for name, each in BLUEPRINTS.items() if each.migrations
        }
        self._settings = {
            name: blueprint.settings(secret="s" * 32, _env_prefix="NOT_FROM_THIS_SHELL_")
            for name, blueprint in BLUEPRINTS.items()
        }
        # Their buckets run on the real clock.
        self._settings["gateway"] = self._settings["gateway"].model_copy(
            update={"rate_limits": "off"}
        )
        for name, database in self._databases.items():
            _run(migrate(database, name, BLUEPRINTS[name].migrations))
            self._held.callback(lambda database=database: _run(database.close()))
        return self

    def __exit__(self, *_):
        self._held.close()

    def run(self, story, seed=0, strict=True):
        """Return what `await story(world)` does, in a new world with two of each service."""

        async def tell():
            world = World(seed, self._databases, dict(self._settings))
            for name in self._databases:
                await world.empty(name)
            world.start(*BLUEPRINTS, *BLUEPRINTS)
            async with asyncio.timeout(3 * 3600):
                return await story(world)

        ids = random.Random(f"ids {seed}")
        with (
            patch("random.getrandbits", random.Random(seed).getrandbits),
            patch("secrets.token_hex", lambda size: ids.randbytes(size).hex()),
        ):
            return _run(tell(), strict)


def _run(work, strict=True):
    """If `strict`, fails when any task did, even one that nobody waited for."""
    failures = []
    with (
        asyncio.Runner(loop_factory=VirtualLoop) as runner,
        patch("time.monotonic", runner.get_loop().time),
    ):
        runner.get_loop().set_exception_handler(lambda _, context: failures.append(context))
        result = runner.run(work)
    assert not (strict and failures), failures
    return result
