"""Reading the feed: every stored event, in one lasting order."""
