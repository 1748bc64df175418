"""The HTTP routes, a file for each part of docs/api.md."""
