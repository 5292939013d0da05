"""The solitaire table."""
