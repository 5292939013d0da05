"""The ``moves:`` and ``redo:`` lines of a saved game."""

import json
from collections.abc import Iterator

from .steps import Outline, UndoStep

_STEPS_PER_LINE = 10
_DEEPEST_INDENT = 6


def _step_text(step: UndoStep, opening: bool = False) -> str:
    played = "+".join(step.played) or ("" if opening else "auto")
    return f"{played} ({' '.join(step.automatic)})".lstrip() if step.automatic else played


def _note_text(note: str) -> str:
    """In JSON quotes, with whatever an editor might not show or keep spelled out."""
    text = json.dumps(note, ensure_ascii=False)
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text)


def _wrapped(words: list[str]) -> list[str]:
    words = [word for word in words if word]
    starts = range(0, len(words), _STEPS_PER_LINE)
    return [" ".join(words[start : start + _STEPS_PER_LINE]) for start in starts]


def plain_lines(outline: Outline) -> list[str]:
    """Format 1."""
    words = [_step_text(step, not number) for number, step in enumerate(outline.steps)]
    done, redo = words[: outline.at + 1], words[outline.at + 1 :]
    return ["moves:", *_wrapped(done), *(["redo:", *_wrapped(redo)] if redo else [])]


def _in_reading_order(outline: Outline) -> Iterator[int | str]:
    """Nodes and brackets. A variation follows the step that it replaces, as in chess."""
    children: dict[int, list[int]] = {}
    for number, parent in enumerate(outline.parents):
        children.setdefault(parent, []).append(number)
    # A node in a tuple stands for everything after it.
    waiting: list[int | str | tuple[int]] = [(-1,)]
    while waiting:
        item = waiting.pop()
        if not isinstance(item, tuple):
            yield item
        elif item[0] in children:
            first, *others = children[item[0]]
            yield first
            waiting.append((first,))
            for other in reversed(others):
                waiting += ["]", (other,), other, "["]


def tree_lines(outline: Outline) -> list[str]:
    """Formats 2 and 3."""
    lines, words, depth, bracket = ["moves:"], list[str](), 0, ""

    def end_line(*more: str) -> None:
        nonlocal bracket
        for line in *_wrapped(words), *more:
            lines.append("  " * min(depth, _DEEPEST_INDENT) + bracket + line)
            bracket = ""
        words.clear()

    for item in _in_reading_order(outline):
        if item == "[":
            end_line()
            depth, bracket = depth + 1, "["
        elif isinstance(item, str):
            end_line()
            lines[-1] += "]"
            depth -= 1
        else:
            word = _step_text(outline.steps[item], not item)
            word += "~" * (item in outline.shown) + "*" * (item in outline.last_played)
            words.append(f"{word} here".lstrip() if item == outline.at else word)
            if item in outline.notes:
                end_line(_note_text(outline.notes[item]))
    end_line()
    return lines
