"""The `cuarenta-match` command."""

from cuarenta_runtime import process

from .service import BLUEPRINT


def main() -> None:
    process.main(BLUEPRINT)


if __name__ == "__main__":
    main()
