"""The tables at which strangers and tournaments are playing now, with their scores."""
