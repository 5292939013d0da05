"""Your answers to the project. Hand in this one file; project.ipynb explains each part."""


def lower_bound(position):
    """Part 1: a number of moves that no win from this position can beat."""
    raise NotImplementedError


def find_win(problem):
    """Part 2: any winning list of moves, or None."""
    raise NotImplementedError


def bot(view):
    """Part 3: a move, a list of moves, or None to resign."""
    raise NotImplementedError
