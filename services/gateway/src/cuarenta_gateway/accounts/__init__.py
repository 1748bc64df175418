"""Who the players are: names, passwords and tokens. No other service knows them."""
