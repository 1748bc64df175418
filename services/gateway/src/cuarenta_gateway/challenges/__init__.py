"""Challenges: invites for one account, which is told of them and can say no."""
