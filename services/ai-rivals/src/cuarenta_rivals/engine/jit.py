"""How the engine is compiled.

Kernels allocate nothing, so they go without Numba's reference counting. An `entry` is called from
Python and releases the GIL. A `kernel` is compiled into its callers, and stays plain Python for a
caller that is plain Python: that is how the engine plays before it has been compiled.
"""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final, Self, TypeVar, cast

import numba.extending
from numba.core.registry import CPUDispatcher

from .. import kernel_cache

F = TypeVar("F", bound=Callable[..., Any])

_numba: Any = numba
_OPTIONS: Final = {"_nrt": False, "fastmath": True, "error_model": "numpy"}


class Locator:
    """Tells Numba that the cache's folder alone says what is in it, wherever the source lies."""

    def __init__(self, py_file: str) -> None:
        self._py_file = py_file

    @classmethod
    def from_function(cls, _: object, py_file: str) -> Self:
        return cls(py_file)

    def get_cache_path(self) -> str:
        return str(kernel_cache.folder())

    def ensure_cache_path(self) -> None:
        kernel_cache.folder().mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return kernel_cache.folder().name

    def get_disambiguator(self) -> str:
        return "0"


class _Recursive(CPUDispatcher):  # type: ignore[misc, unused-ignore]
    def __call__(self, *arguments: Any) -> Any:
        return self.py_func(*arguments)


def kernel(function: F) -> F:
    return cast(F, _numba.extending.register_jitable(no_cfunc_wrapper=True, **_OPTIONS)(function))


def recursive(function: F) -> F:
    """A kernel that calls itself, which Numba allows only of a dispatcher."""
    options = {"nopython": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, **_OPTIONS}
    return cast(F, cast(Any, _Recursive)(function, targetoptions=options))


def entry(function: F) -> F:
    """It is kept on disk only if the cache would notice a change to its file."""
    keep = Path(inspect.getfile(function)) in kernel_cache.sources()
    usual = _numba.config.CACHE_LOCATOR_CLASSES
    _numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{Locator.__name__}"
    try:
        outer = _numba.njit(nogil=True, cache=keep, no_cfunc_wrapper=True, **_OPTIONS)
        return cast(F, outer(function))
    finally:
        _numba.config.CACHE_LOCATOR_CLASSES = usual
