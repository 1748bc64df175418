"""The coach: a match gone over from only what one seat could know. docs/coach.md explains it."""
