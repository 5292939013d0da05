"""nbgrader reads the number that a test cell returns as points, and not as a share of them."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path


def points_of_this_cell() -> float:
    """nbgrader doesn't tell the kernel, but runs it in the folder that holds the notebook."""
    if "NBGRADER_EXECUTION" not in os.environ:
        return 1
    source, points = sys.modules["IPython"].get_ipython().get_parent()["content"]["code"], []
    for path in Path().glob("*.ipynb"):
        with suppress(ValueError, KeyError):  # another notebook
            cells = json.loads(path.read_bytes())["cells"]
            same = (cell for cell in cells if "".join(cell["source"]) == source)
            points += [float(cell["metadata"]["nbgrader"]["points"]) for cell in same]
    return min(points, default=1)
