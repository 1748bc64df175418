"""Event sourcing in three parts. None of them knows what the events are about.

1. `store` keeps each aggregate's events as a stream, and appends at an expected version.
2. `feed` gives the commits of all the streams one order, in which a cursor names a place.
3. `projections` makes tables from the feed, and applies each event to them exactly once.
"""
