"""The searches as students read them.

Each must run when pasted after ``from solitaire_widget.search import *``. So it quotes any other
name in an annotation, and imports for itself what else it needs.
"""
