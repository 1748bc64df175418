"""Imported once by the process that `forking` copies. A module left out only costs time."""

import gc
from importlib import import_module
from pkgutil import walk_packages

import cuarenta
from cuarenta_rivals import compiling, kernel_cache

gc.disable()
for module in walk_packages(cuarenta.__path__, "cuarenta."):
    if module.name != "cuarenta.__main__":
        import_module(module.name)
for name in ("tests.support", "alembic.migration", "alembic.script", "aiosqlite", "uvloop"):
    import_module(name)
# Numba imports its implementations when the first function is loaded.
import_module("numba.core.registry").cpu_target.target_context.refresh()
if kernel_cache.is_filled():
    compiling.load_or_compile()
gc.freeze()
gc.enable()
