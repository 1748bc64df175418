"""The daily puzzle: which one is open, and each account's first answers."""
