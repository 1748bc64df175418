"""The public API: HTTP routes, the WebSocket and the web client's files."""
