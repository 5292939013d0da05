"""A web page that needs no kernel: one of the bundles, and the data that it shows."""

import json
from pathlib import Path

_PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<noscript>This page {purpose}. Open it in a browser with JavaScript on.</noscript>
<script type="application/json" id="data">{data}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def bundle(name: str) -> str:
    """As text: given a path, anywidget watches the file and keeps every widget alive."""
    return (Path(__file__).parent / "static" / name).read_text("utf-8")


def whole_page(title: str, purpose: str, style: str, script: str, data: object) -> str:
    # With no "<", nothing that a user wrote can end the script element or open a comment.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return _PAGE.format(title=title, purpose=purpose, style=style, script=script, data=text)
