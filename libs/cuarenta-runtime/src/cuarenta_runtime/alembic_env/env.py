"""Alembic's entry point, shared by every service: see `cuarenta_runtime.migrations`."""

from alembic import context

context.configure(**context.config.attributes)
with context.begin_transaction():
    context.run_migrations()
