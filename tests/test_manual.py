"""The manual is whole, and its links work in a clone and in a class's copy."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from solitaire_widget import VARIANTS, __version__

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
MODULES = "", ".bots", ".course", ".formats", ".gym", ".search"


def links_in(page):
    return re.findall(
        r"\]\((?!https?:)([^)\s]+\.(?:md|ipynb|png|svg|gif))(?:#(.*?))?\)", read(page)
    )


def read(page):
    return page.read_text("utf-8")


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


def broken_links(pages):
    return [
        (page.name, link, anchor)
        for page in pages
        for link, anchor in links_in(page)
        if not (target := page.parent / link).exists()
        or (anchor and anchor not in anchors_in(target))
    ]


def test_every_link_works_in_a_clone():
    notebooks = [*ROOT.glob("notebooks/*.ipynb")]
    assert broken_links([*ROOT.glob("*.md"), *DOCS.rglob("*.md"), *notebooks]) == []
    assert [one.name for one in notebooks if "](../docs/" not in read(one)] == []


def test_every_link_works_in_a_copy_of_the_course(tmp_path):
    subprocess.run([sys.executable, "-m", "solitaire_widget", "course", tmp_path], check=True)
    pages = [*tmp_path.rglob("*.md"), *tmp_path.glob("*.ipynb")]
    assert broken_links(pages) == []
    (tmp_path / "solitaire-manual/teach/searches.md").unlink()
    assert ("2-blind-search.ipynb", "solitaire-manual/teach/searches.md", "") in broken_links(
        tmp_path.glob("*.ipynb")
    )


@pytest.mark.parametrize("module", MODULES)
def test_the_reference_has_every_public_name(module):
    pages = "".join(map(read, DOCS.glob("reference/api/*.rst")))
    listed = re.findall(r"^\.\. \w+:: (?:solitaire_widget\.)?(\w+)$", pages, re.MULTILINE)
    assert set(import_module(f"solitaire_widget{module}").__all__) - set(listed) == set()


def test_the_rules_and_the_win_rates_have_every_variant():
    for page in "play/rules.md", "reference/win-rates.md":
        assert [name for name in VARIANTS if f"`{name}`" not in read(DOCS / page)] == []


def test_the_changes_begin_with_this_version():
    assert re.search(r"^## (.*)", read(ROOT / "CHANGELOG.md"), re.MULTILINE)[1] == __version__


def test_the_first_lines_of_the_readme_show_a_table():
    *before, last = re.search(r"```python\n(.*?)```", read(ROOT / "README.md"), re.S)[
        1
    ].splitlines()
    exec("\n".join(before), names := {})
    assert "application/vnd.jupyter.widget-view+json" in eval(last, names)._repr_mimebundle_()[0]
