"""Matchmaking: seating those who ask to play with anybody, on whichever gateway they ask."""
