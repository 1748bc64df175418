"""The compiled engine. It knows ranks and no suits, and ruleset `temporada` alone."""
