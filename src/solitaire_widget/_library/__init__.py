"""The library: every game that the player has played, in one SQLite file."""
