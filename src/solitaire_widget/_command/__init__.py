"""What the ``solitaire-widget`` command does."""
