"""Record a release in releases/NAME/: python -m tests.compatibility.record NAME [CHECKOUT]

The release is this checkout, or else an earlier one in CHECKOUT. Only the commands and the site of
that one are recorded, since they need none of its modules to be imported here.
"""

import json
import lzma
import os
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from simulator.library import Library
from tests.compatibility import record_site, results
from tests.compatibility.visits import VARIABLES
from tests.support import ROOT, SCENARIOS

HERE = Path(__file__).resolve().parent


def record(checkout, folder, scratch):
    describe = (HERE / "commands.py").read_text("utf-8") + "print(json.dumps(describe_commands()))"
    commands = record_site.manage(checkout, "shell", "-v0", "-c", f"import json\n{describe}")
    files = {"commands.json": json.loads(commands), **record_site.record(checkout, scratch)}
    if checkout == ROOT:
        library = Library([SCENARIOS])
        files["lessons.json"] = results.lessons(library)
        runs = json.dumps(results.runs(library.scenarios()), indent=1)
        (folder / "runs.json.xz").write_bytes(lzma.compress(runs.encode()))
        with tarfile.open(folder / "scenarios.tar.xz", "w:xz") as archive:
            archive.add(SCENARIOS, "scenarios", filter=anonymous)
    for name, content in files.items():
        text = content if isinstance(content, str) else as_json(content, depth=2) + "\n"
        (folder / name).write_text(text, "utf-8", newline="\n")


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
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    folder = HERE / "releases" / sys.argv[1]
    checkout = Path(sys.argv[2]).resolve() if sys.argv[2:] else ROOT
    if folder.exists():
        sys.exit(f"{folder} exists already, and a release is recorded only once.")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update({name: str(value) for name, value in VARIABLES.items()})
        os.environ["LOOPWALK_DATA"] = scratch
        (draft := Path(scratch, "recording")).mkdir()
        record(checkout, draft, Path(scratch))
        shutil.move(draft, folder)


if __name__ == "__main__":
    main()
