"""A game's history, and the only code that changes it."""

from .steps import UndoStep


class History:
    def __init__(self, steps: list[UndoStep], at: int) -> None:
        self.steps = steps
        self.at = at

    def add(self, steps: list[UndoStep], after: int, *, then_go: bool) -> None:
        self.steps[after + 1 :] = steps
        if then_go:
            self.at = len(self.steps) - 1

    def seek(self, at: int) -> bool:
        if found := 0 <= at < len(self.steps):
            self.at = at
        return found

    def restart(self, opening: UndoStep) -> None:
        if opening != self.steps[0]:
            self.steps = [opening]
        self.at = 0
