"""Imported once by the process that `forking` copies. A module left out only costs time."""

import gc
from importlib import import_module
from pkgutil import walk_packages

from sqlalchemy import NullPool, create_engine

import cuarenta
from cuarenta.data.stores import STORES
from cuarenta_rivals import compiling, kernel_cache
from cuarenta_runtime.storage import Schema

IMPORTED_WHEN_NEEDED = (
    "aiosqlite",
    "anyio._backends._asyncio",
    "cuarenta_runtime.internal_server",
    "cuarenta_runtime.kafka.bus",
    "cuarenta_runtime.tracing.export",
    "tests.support",
    "uvloop",
)

gc.disable()
for module in walk_packages(cuarenta.__path__, "cuarenta."):
    if module.name != "cuarenta.__main__":
        import_module(module.name)
for name in IMPORTED_WHEN_NEEDED:
    import_module(name)
# A process learns once which tables a store should have, by running its migrations in memory.
with create_engine("sqlite://", poolclass=NullPool).connect() as empty:
    for store in STORES.values():
        Schema(empty, store)
# Numba imports its implementations when the first function is loaded.
import_module("numba.core.registry").cpu_target.target_context.refresh()
if kernel_cache.is_filled():
    compiling.load_or_compile()
gc.freeze()
gc.enable()
