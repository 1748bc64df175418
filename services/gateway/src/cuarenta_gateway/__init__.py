"""Cuarenta's accounts, REST and WebSocket API, and web client."""
