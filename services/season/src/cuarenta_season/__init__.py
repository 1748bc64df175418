"""Projects the feed into standings, statistics and ratings, and runs the tournaments."""
