"""Mutate and restyle the lessons' answers, and compare each check's marks with a slow judge's.

Run: python benchmarks/marks.py [SEEDS] [ANSWER ...]
"""

import io
import sys
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from judges import CHECKS, is_right
from mutation import STYLES, defined, mutants, restyled, solutions
from targets import Targets

from solitaire_widget import course


def main(seeds: str = "3", *names: str) -> int:
    targets, total = Targets(), Counter[str]()
    for name in names or CHECKS:
        check, counts = getattr(course, CHECKS[name]), Counter[str]()
        reference = defined(solutions(), name)
        assert is_right(name, reference, seconds=60), name
        judged = [(source, one, is_right(name, one)) for source, one in mutants(name)]
        counts.update({True: "right", False: "wrong", None: "undecided"}[j] for _, _, j in judged)
        for seed in range(int(seeds)):
            styled = [(f"with {style}", restyled(name, style), True) for style in STYLES]
            for source, answer, truth in [("the reference", reference, True), *styled, *judged]:
                with redirect_stdout(io.StringIO()):
                    fault = check(answer, seed=seed).fault
                if truth and fault and "too slow" in fault:
                    counts["right, and told that it is slow"] += 1
                elif truth is not None and truth != (fault is None):
                    counts["wrong, but passed" if fault is None else "right, but failed"] += 1
                    print(f"Seed {seed}: {fault or 'passed'}\n{source}\n")
        print(CHECKS[name], dict(counts), flush=True)
        total += counts
    print(dict(total))
    for error in "wrong, but passed", "right, but failed":
        targets.at_most(f"Marks of answers that are {error}", total[error], 0)
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
