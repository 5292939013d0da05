"""The user's frames, as against this package's, so that a message points at the user's line."""

import inspect
import warnings
from types import FrameType, TracebackType


def is_ours(frame: FrameType) -> bool:
    name: str = frame.f_globals.get("__name__", "")
    return name.startswith("solitaire_widget.")


def users_frames(trace: TracebackType | None) -> TracebackType | None:
    theirs, kept = [], None
    while trace:
        if not is_ours(trace.tb_frame):
            theirs.append(trace)
        trace = trace.tb_next
    for one in reversed(theirs):
        kept = TracebackType(kept, one.tb_frame, one.tb_lasti, one.tb_lineno)
    return kept


def warn_the_caller(text: str) -> None:
    frame, level = inspect.currentframe(), 1
    while frame and is_ours(frame):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, stacklevel=level)
