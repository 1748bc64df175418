"""The `cuarenta-gateway` command."""

import json

from cuarenta_runtime import process

from .api.app import create_routes
from .service import BLUEPRINT


def openapi() -> None:
    """Print the OpenAPI description."""
    print(json.dumps(create_routes().openapi(), indent=1))


def main() -> None:
    process.main(BLUEPRINT, more={"openapi": openapi})


if __name__ == "__main__":
    main()
