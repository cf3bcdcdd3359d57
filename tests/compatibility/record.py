"""Pin a release: python tests/compatibility/record.py CHECKOUT VERSION

CHECKOUT holds the released code. What it does is written to releases/VERSION/, beside this file.
"""

import json
import lzma
import os
import sys
import tarfile
import tempfile
from pathlib import Path

import django

HERE = Path(__file__).resolve().parent


def record(checkout, folder, scratch):
    # Imported late, so that `catalog` and `simulator` are the release's.
    from simulator.library import Library
    from tests.compatibility import commands, record_site, results

    assert Path(sys.modules["simulator"].__file__).is_relative_to(checkout)
    os.environ["DJANGO_SETTINGS_MODULE"] = "catalog.settings"
    django.setup()
    library = Library([checkout / "scenarios"])
    files = {
        "commands.json": commands.describe_commands(),
        "lessons.json": results.lessons(library),
        **record_site.record(checkout, scratch),
    }
    for name, content in files.items():
        text = content if isinstance(content, str) else as_json(content, depth=2) + "\n"
        (folder / name).write_text(text, "utf-8", newline="\n")
    runs = json.dumps(results.runs(library.scenarios()), indent=1)
    (folder / "runs.json.xz").write_bytes(lzma.compress(runs.encode()))
    with tarfile.open(folder / "scenarios.tar.xz", "w:xz") as archive:
        archive.add(checkout / "scenarios", "scenarios", filter=anonymous)


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


def as_json(value, depth, indent=""):
    """Indented down to a depth, and on one line below it."""
    if not (depth and value and isinstance(value, dict)):
        return json.dumps(value)
    inner = indent + "  "
    lines = [f"{inner}{json.dumps(k)}: {as_json(v, depth - 1, inner)}" for k, v in value.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def main():
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    checkout, folder = Path(sys.argv[1]).resolve(), HERE / "releases" / sys.argv[2]
    if folder.exists():
        sys.exit(f"{folder} exists already, and a release is recorded only once.")
    folder.mkdir(parents=True)
    sys.path[:1] = [str(checkout), str(HERE.parent.parent)]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LOOPWALK_DATA"] = scratch
        record(checkout, folder, Path(scratch))


if __name__ == "__main__":
    main()
