"""Plot forecasts against how often they came true."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence

from solitaire_widget._intervals import wilson

Forecasts = Sequence[tuple[float, bool]]
_EDGES = 0.1, 0.3, 0.5, 0.7, 0.9
_SIDE, _LEFT, _TOP, _GAP = 180, 56, 34, 34


def _text(x: float, y: float, words: object, more: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {more}>{words}</text>'


def _panel(variant: str, forecasts: Forecasts) -> Iterator[str]:
    yield _text(_SIDE / 2, -18, variant.replace("-", " ").title(), 'font-weight="bold"')
    yield f'<path d="M0 0H{_SIDE}V{_SIDE}H0ZM0 {_SIDE}L{_SIDE} 0" fill="none" stroke="#bbb"/>'
    for share in 0, 0.5, 1:
        yield _text(share * _SIDE, _SIDE + 17, f"{share:.0%}")
    bins = defaultdict(list)
    for said, won in forecasts:
        bins[bisect(_EDGES, said)].append((said, won))
    for _, group in sorted(bins.items()):
        wins, count = sum(won for _, won in group), len(group)
        x, y = _SIDE * sum(said for said, _ in group) / count, _SIDE * (1 - wins / count)
        low, high = (_SIDE * (1 - bound) for bound in wilson(wins, count))
        yield f'<path d="M{x:.1f} {low:.1f}V{high:.1f}" stroke="#2c9553"/>'
        yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="#2c9553"/>'
        yield _text(x, high - 5, count, 'font-size="10"')


def reliability_svg(curves: dict[str, Forecasts]) -> str:
    width, height = _LEFT + len(curves) * (_SIDE + _GAP), _TOP + _SIDE + 44
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="sans-serif" font-size="12" text-anchor="middle" fill="#222">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        _text(width / 2, height - 8, "win_chance said"),
        _text(-_TOP - _SIDE / 2, 14, "the planner won", 'transform="rotate(-90)"'),
        *(_text(_LEFT - 22, _TOP + 4 + _SIDE * (1 - s), f"{s:.0%}") for s in (0, 0.5, 1)),
    ]
    for index, (variant, forecasts) in enumerate(curves.items()):
        left = _LEFT + index * (_SIDE + _GAP)
        parts += [f'<g transform="translate({left} {_TOP})">', *_panel(variant, forecasts), "</g>"]
    return "\n".join([*parts, "</svg>\n"])
