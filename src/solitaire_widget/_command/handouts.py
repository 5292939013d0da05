"""Copies of the notebooks, with the manual that they link to."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# In the installed package, or beside the source in a clone.
_HOME = _PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parents[1]
NOTEBOOKS, MANUAL = _HOME / "notebooks", _HOME / "docs"

_COPIED_MANUAL = "solitaire-manual"
# In a copy, the manual lies inside the notebooks' folder, and has the changes with it.
_LINKS = {
    "](../docs/": f"]({_COPIED_MANUAL}/",
    "](../../notebooks/": "](../../",
    "../CHANGELOG.md": "CHANGELOG.md",
}


def _copy(source: Path, target: Path, replaces: bool = False) -> bool:
    """Whether it was written."""
    content = source.read_bytes()
    for old, new in _LINKS.items() if source.suffix in (".md", ".ipynb") else ():
        content = content.replace(old.encode(), new.encode())
    target.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError), target.open("wb" if replaces else "xb") as copy:
        copy.write(content)
        return True
    return False


def copy_notebooks(sources: Iterable[Path], folder: Path) -> dict[Path, bool]:
    """For each copy, whether it is new."""
    return {folder / one.name: _copy(one, folder / one.name) for one in sources}


def copy_manual(folder: Path, *, replaces: bool = False) -> tuple[Path, bool]:
    """Its first page, and whether that was written."""
    copy, written = folder / _COPIED_MANUAL, {}
    _copy(_HOME / "CHANGELOG.md", copy / "CHANGELOG.md", replaces)
    for page in MANUAL.rglob("*.*"):
        if page.suffix in (".md", ".png", ".svg"):
            written[page] = _copy(page, copy / page.relative_to(MANUAL), replaces)
    return copy / "index.md", written[MANUAL / "index.md"]
