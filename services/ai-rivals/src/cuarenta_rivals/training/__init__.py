"""Self-play, which makes the files in `engine/models`: `python -m cuarenta_rivals.training`."""
