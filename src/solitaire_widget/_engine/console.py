"""Text for `print`, on a console that may lack the suit symbols."""

import sys

_PLAIN = str.maketrans("♣♠♥♦−✓✗", "CSHD-+x")


def printable(text: str, console: object = None) -> str:
    encoding = getattr(console or sys.stdout, "encoding", None) or "utf-8"
    if encoding.lower().startswith("utf"):
        return text
    return text.translate(_PLAIN).encode(encoding, "replace").decode(encoding)


class PrintsAnywhere:
    __slots__ = ()

    def __str__(self) -> str:
        return printable(repr(self))
