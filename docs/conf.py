"""The manual as a site. Build it with: sphinx-build --fail-on-warning docs site"""

import re
from pathlib import Path
from typing import Any

from docutils.nodes import Element
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from solitaire_widget import __version__

project, release = "solitaire-widget", __version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
exclude_patterns = ["**/.ipynb_checkpoints"]
nitpicky = True
# Annotations also name aliases and other packages' classes, which have no page.
nitpick_ignore_regex = [("py:class", ".*"), ("py:obj", r"typing\..*")]
myst_heading_anchors = 3

default_role = "py:obj"
add_module_names = False
autodoc_default_options = {"members": True, "member-order": "bysource"}
autodoc_inherit_docstrings = False
maximum_signature_line_length = 90
napoleon_use_rtype = False
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"{project} {release}"
html_show_copyright = html_copy_source = False

# Calls return these, so users have no need of their constructors.
_RETURNED = """Analysis Comparison GameNode Hint LastWinnable LibraryEntry Node Option Outcome Pile
Played Position Report Result Review Rows SearchResult SeenCard Setback StateGraph Step Survey Svg
Tournament Trace View""".split()  # noqa: SIM905


def _contents(pages: list[str], *options: str) -> str:
    return "\n".join(["", "```{toctree}", *options, *pages, "```", ""])


def complete(app: Sphinx, page: str, source: list[str]) -> None:
    """The pages have no markup of Sphinx's own, so that they read well anywhere."""
    text = source[0].replace("../CHANGELOG.md", "../docs/reference/changes.md")
    if page == "index":
        for section in text.split("\n## ")[1:]:
            pages = re.findall(r"\]\((?:\.\./docs/)?(.*?)\)", section)
            text += _contents(pages, ":hidden:", f":caption: {section.splitlines()[0]}")
    elif page == "reference/api":
        text = text.replace("\n## ", _contents(["api/*"], ":glob:", ":maxdepth: 1") + "\n## ", 1)
    elif page == "reference/changes":
        text = (Path(app.srcdir).parent / "CHANGELOG.md").read_text("utf-8")
    source[0] = text


def hide_constructor(app: Sphinx, kind: str, name: str, *rest: Any) -> tuple[str, str] | None:
    return ("", "") if kind == "exception" or name.rpartition(".")[2] in _RETURNED else None


def find_anywhere(app: Sphinx, env: BuildEnvironment, link: Element, text: Element) -> Any:
    """A docstring may name what is in another public module."""
    if link["refdomain"] != "py" or link.get("refspecific"):
        return None
    link["refspecific"] = True
    where = env, link["refdoc"], app.builder, link["reftype"], link["reftarget"]
    return env.domains.python_domain.resolve_xref(*where, link, text)


def setup(app: Sphinx) -> None:
    app.connect("source-read", complete)
    app.connect("autodoc-process-signature", hide_constructor)
    app.connect("missing-reference", find_anywhere)
