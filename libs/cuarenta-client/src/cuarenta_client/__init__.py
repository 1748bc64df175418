"""A typed async client for Cuarenta's public API."""
