"""The `cuarenta-ai-rivals` command."""

import sys

from cuarenta_runtime.garbage import collect_rarely


def compile_engine() -> int:
    """Compile the engine into CUARENTA_KERNEL_CACHE, as for an image, and exit."""
    from . import compiling, kernel_cache

    root = kernel_cache.configured_root()
    if kernel_cache.folder().parent != root:
        print(f"can't write in {root}: {kernel_cache.VARIABLE} sets another", file=sys.stderr)
        return 1
    compiling.load_or_compile()
    print(f"The compiled engine is in {kernel_cache.folder()}")
    return 0


def main() -> None:
    collect_rarely()
    from cuarenta_runtime import process

    from .service import BLUEPRINT

    process.main(BLUEPRINT, more={"compile": compile_engine})


if __name__ == "__main__":
    main()
