"""A tournament's events, its state, `evolve` and `decide`. Nothing here does any I/O."""
