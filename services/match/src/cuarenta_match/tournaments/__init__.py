"""Tournaments: the log's second aggregate, and the process manager that has their matches made."""
