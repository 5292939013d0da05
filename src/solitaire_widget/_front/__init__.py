"""`Game` as users hold it, above a game's state and the advice on it."""
