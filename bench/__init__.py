"""Measurements of the real platform. Each package runs with `python -m`."""
