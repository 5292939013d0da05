"""Text for people, also on a console that lacks the suit symbols."""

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


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
