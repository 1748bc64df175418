"""Projects the feed into standings, statistics and ratings, all of which can be made again."""
