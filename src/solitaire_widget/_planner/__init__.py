"""Plays without peeking: it compares steps over guesses at the hidden cards."""
