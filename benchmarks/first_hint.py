"""A first hint for another user of a read-only install, after `solitaire-widget compile`.

Run, as root to have another user: python benchmarks/first_hint.py
"""

import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from hosts.fresh import installation, wheel_in
from targets import Targets

FIRST_HINT = """
import json
from solitaire_widget import Solitaire
print(json.dumps(Solitaire({!r}, deal={}).hint(peek=False).text))
"""
VARIANTS = "quadruple-interchange", "quizzie", "klondike", "freecell", "spider"


def main() -> int:
    check = Targets()
    with tempfile.TemporaryDirectory() as folder, installation(wheel_in(Path(folder))) as hub:
        processors = {"its own processor": {}, "any processor": {"NUMBA_CPU_NAME": "generic"}}
        for settings in processors.values():
            print(hub.command("compile", **settings))
        hub.make_read_only()
        for name, settings in processors.items():
            for variant in VARIANTS:
                seconds = []
                for deal in 1, 2, 3:
                    start = time.perf_counter()
                    hub.answer(FIRST_HINT.format(variant, deal), **settings)
                    seconds.append(time.perf_counter() - start)
                check.at_most(f"{variant}, for {name}, worst s", max(seconds), 2)
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main())
