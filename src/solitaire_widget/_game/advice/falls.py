"""Where a curve of chances falls."""

from collections.abc import Iterator, Mapping

LARGE_FALL = 0.2
_RECOVERY = 0.15  # a rise of this much ends a fall
_LEVEL = 0.03  # a fall's range leaves out ends that are level to within this


def large_falls(curve: Mapping[int, float]) -> Iterator[tuple[int, int]]:
    """The first and last point of each, in order."""
    for points in _descents(curve):
        top, bottom = curve[points[0]], min(curve[point] for point in points)
        if top - bottom >= LARGE_FALL:
            last = next(point for point in points if curve[point] <= bottom + _LEVEL)
            yield max(p for p in points if p < last and curve[p] >= top - _LEVEL), last


def _descents(curve: Mapping[int, float]) -> Iterator[list[int]]:
    """Runs of points that each start at their highest."""
    run: list[int] = []
    for point in sorted(curve):
        if run:
            top, bottom = curve[run[0]], min(curve[earlier] for earlier in run)
            has_recovered = top - bottom >= LARGE_FALL and curve[point] >= bottom + _RECOVERY
            if curve[point] >= top or has_recovered:
                yield run
                run = []
        run.append(point)
    if run:
        yield run
