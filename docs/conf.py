"""The manual as a site. Build it with: sphinx-build --fail-on-warning docs build/manual"""

import inspect
import re
from pathlib import Path
from typing import Any

from docutils.nodes import Element
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.inspect import stringify_signature

from solitaire_widget import __version__

project, release = "solitaire-widget", __version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
exclude_patterns = ["**/.ipynb_checkpoints"]
nitpicky = True
# Annotations also name aliases and other packages' classes, which have no page.
nitpick_ignore_regex = [("py:class", ".*")]
myst_heading_anchors = 3

default_role = "py:obj"
add_module_names = False
autodoc_default_options = {"members": True, "member-order": "bysource"}
autodoc_inherit_docstrings = False
maximum_signature_line_length = 90
napoleon_attr_annotations = napoleon_use_param = napoleon_use_rtype = False
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"{project} {release}"
html_show_copyright = html_copy_source = False

# Calls return these, so users have no need of their constructors.
_RETURNED = """Analysis Comparison GameNode Hint LastWinnable LibraryEntry Node Option Outcome Pile
Moves Played Position Report Result Review Rows SearchResult SeenCard Setback StateGraph Step
Survey Svg Tournament Trace View""".split()  # noqa: SIM905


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


def signature(app: Sphinx, kind: str, name: str, thing: Any, *rest: Any) -> tuple[str, str] | None:
    """As a user would write the call."""
    if kind == "exception" or name.rpartition(".")[2] in _RETURNED:
        return "", ""
    if kind not in ("class", "function"):
        return None
    whole = inspect.signature(thing)  # Sphinx would take that of a widget's __new__
    public = [one for one in whole.parameters.values() if not one.name.startswith("_")]
    text = stringify_signature(whole.replace(parameters=public), unqualified_typehints=True)
    text = re.sub(r"<(?:function|search) (\w+)>", r"\1", text).replace("<factory>", "...")
    arguments, _, result = text.partition(" -> ")
    return arguments, result if kind == "function" else ""


def keep_sentences_whole(app: Sphinx, kind: str, *rest: Any) -> None:
    """Napoleon would take the words before a colon in the first line for a type."""
    if kind in ("attribute", "property") and (lines := rest[-1]):
        lines[:0] = ["..", ""]


def find_anywhere(app: Sphinx, env: BuildEnvironment, link: Element, text: Element) -> Any:
    """A docstring may name what is in another public module."""
    if link["refdomain"] != "py" or link.get("refspecific"):
        return None
    link["refspecific"] = True
    where = env, link["refdoc"], app.builder, link["reftype"], link["reftarget"]
    return env.domains.python_domain.resolve_xref(*where, link, text)


def setup(app: Sphinx) -> None:
    app.connect("source-read", complete)
    app.connect("autodoc-process-signature", signature)
    app.connect("autodoc-process-docstring", keep_sentences_whole, priority=400)
    app.connect("missing-reference", find_anywhere)
