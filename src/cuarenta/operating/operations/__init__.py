"""What an operator does, for the commands and the console alike.

Each function returns data and prints nothing. It raises `RefusedError` for what can't be done, and
logs each change with opaque ids.
"""
