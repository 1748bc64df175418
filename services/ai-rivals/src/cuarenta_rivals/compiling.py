"""Filling the kernel cache. The service runs this module as a child process."""

from . import kernel_cache


def load_or_compile() -> None:
    """Leave the compiled engine in the cache, and loaded in this process."""
    with kernel_cache.sole_compiler():
        from .thinking import think

        try:
            think([])
        except Exception:
            if not kernel_cache.is_filled():
                raise
            kernel_cache.empty()  # A damaged file, as after a power cut.
            think([])


if __name__ == "__main__":
    load_or_compile()
