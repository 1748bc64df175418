"""Self-play, which makes `engine/model.npy`: `python -m cuarenta_rivals.training`."""
