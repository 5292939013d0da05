"""95% confidence intervals."""

import math

_Z = 1.959964

Interval = tuple[float, float]


def wilson(successes: float, trials: int) -> Interval:
    if not trials:
        return 0.0, 1.0
    middle = (successes + _Z**2 / 2) / (trials + _Z**2)
    half = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return max(middle - half, 0.0), min(middle + half, 1.0)


def paired_difference(only_first: int, only_second: int, pairs: int) -> Interval:
    """Agresti and Min's interval: Wald's, with a half added to each of the four counts."""
    first, second, total = only_first + 0.5, only_second + 0.5, pairs + 2
    half = _Z * math.sqrt(first + second - (first - second) ** 2 / total) / total
    middle = (first - second) / total
    return max(middle - half, -1.0), min(middle + half, 1.0)


def percent_range(interval: Interval) -> str:
    return f"{interval[0]:.1%} to {interval[1]:.1%}"
