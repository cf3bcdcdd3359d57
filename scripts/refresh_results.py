"""Play the comparison's shipped results again, and rewrite their file.

Run it with the project's Python, after a change to the simulator, a program, a world or a pattern.
"""

import os
import sys
import tempfile
from pathlib import Path

import django


def main() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    for name in ("LOOPWALK_SCENARIOS", "LOOPWALK_COMPARE_TRIALS"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(DJANGO_SETTINGS_MODULE="catalog.settings", LOOPWALK_DATA=data)
        django.setup()
        from catalog.compare.shipping import played_afresh, shipped_records
        from catalog.trials.stored import SHIPPED

        SHIPPED.write_text(played_afresh(shipped_records()), encoding="utf-8", newline="\n")
    print(f"Wrote {SHIPPED}")


if __name__ == "__main__":
    main()
