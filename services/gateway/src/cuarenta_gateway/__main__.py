"""The `cuarenta-gateway` command."""

import json

from cuarenta_runtime.garbage import collect_rarely


def openapi() -> None:
    """Print the OpenAPI description."""
    from .api.app import create_routes

    print(json.dumps(create_routes().openapi(), indent=1))


def asyncapi() -> None:
    """Print the AsyncAPI description of the WebSocket."""
    from .api import description
    from .api.app import create_routes

    print(json.dumps(description.asyncapi(create_routes().openapi()), indent=1))


def main() -> None:
    collect_rarely()
    from cuarenta_runtime import process

    from .service import BLUEPRINT

    process.main(BLUEPRINT, more={"openapi": openapi, "asyncapi": asyncapi})


if __name__ == "__main__":
    main()
