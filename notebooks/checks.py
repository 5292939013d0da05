"""The exercises' checks, for notebooks that import them from here."""

from solitaire_widget.course import *  # noqa: F403
