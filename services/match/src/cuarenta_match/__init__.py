"""Decides Cuarenta's plays and owns the event log."""
