"""Positions and rules as text: the saved form, and plain English."""
