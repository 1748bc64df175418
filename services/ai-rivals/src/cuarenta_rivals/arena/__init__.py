"""`cuarenta arena`: rivals, baselines and your own bots, measured against each other."""
