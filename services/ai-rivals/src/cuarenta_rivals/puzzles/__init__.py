"""The daily puzzle: made, solved and defended on the rules library alone, with no engine."""
