"""The `cuarenta-match` command."""

from cuarenta_runtime.garbage import collect_rarely


def main() -> None:
    collect_rarely()
    from cuarenta_runtime import process

    from .service import BLUEPRINT

    process.main(BLUEPRINT)


if __name__ == "__main__":
    main()
