"""Tournaments: each has a log of its own, reads results from the feed and sends commands."""
