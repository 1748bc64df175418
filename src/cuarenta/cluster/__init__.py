"""`cuarenta up --cluster`: Kafka, PostgreSQL and the services as supervised processes."""

from .wiring import serve

__all__ = ["serve"]
