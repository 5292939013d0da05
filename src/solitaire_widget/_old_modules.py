"""Pickles name the module of each class, so a module that moves stays known by its old name."""

import sys

from ._engine.pictures import svg
from ._game import solutions

sys.modules[f"{__package__}._engine.svg"] = svg
sys.modules[f"{__package__}._game.adviser"] = solutions
