"""Filling the kernel cache. The service runs this module as a child process."""

from . import kernel_cache


def load() -> None:
    """Load the rivals' machine code and the coach's, compiling whatever the cache lacks."""
    from .coach import outlook
    from .thinking import think

    think([])
    outlook.load()


def load_or_compile() -> None:
    """Leave the compiled engine in the cache, and loaded in this process."""
    with kernel_cache.sole_compiler():
        try:
            load()
        except Exception:
            if not kernel_cache.is_filled():
                raise
            kernel_cache.empty()  # A damaged file, as after a power cut.
            load()


if __name__ == "__main__":
    load_or_compile()
