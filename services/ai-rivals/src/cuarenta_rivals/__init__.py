"""Cuarenta's 14 rivals and its coach."""
