"""Advice from what a player can see: ranked steps, and the review of a game."""
