"""The write path: take what has arrived, load, decide, append, and tell."""
