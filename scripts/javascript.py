"""Lint and type-check the JavaScript, and check that static/dist/ is fresh or rebuild it."""

import argparse
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from environment import ROOT

TOOLS = ROOT / "scripts" / "jscheck"
ADVICE = "install Node 20.11 or later, with npm, to run them."


def available() -> bool:
    return bool(shutil.which("node") and shutil.which("npm"))


def check() -> bool:
    """Whether static/dist/ is fresh, and the sources pass. Problems are printed."""
    return install() and all([_run("build.js", "--check"), _run("check.js")])


def _run(script: str, *arguments: str, root: Path = ROOT) -> bool:
    return subprocess.call(["node", TOOLS / script, *arguments], cwd=root) == 0


def install() -> bool:
    lists = b"".join(path.read_bytes() for path in sorted(TOOLS.glob("package*.json")))
    wanted, installed = hashlib.sha256(lists).hexdigest(), TOOLS / "node_modules" / ".installed"
    if installed.exists() and installed.read_text() == wanted:
        return True
    print("Installing esbuild, ESLint and TypeScript; this needs the network once", flush=True)
    npm = shutil.which("npm") or "npm"  # On Windows it is npm.cmd, which only which() finds.
    options = ("--include=dev", "--ignore-scripts", "--no-audit", "--no-fund")
    if subprocess.call([npm, "ci", *options], cwd=TOOLS):
        print("Could not install them; npm says why above.")
        return False
    installed.write_text(wanted)
    return True


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    job = parser.add_mutually_exclusive_group()
    job.add_argument("--build", action="store_true", help="rebuild static/dist/")
    job.add_argument("folder", nargs="?", type=Path, help="only lint and type-check this tree")
    options = parser.parse_args()
    if not available():
        sys.exit(f"SKIPPED the JavaScript checks: {ADVICE}")
    if options.build:
        return install() and _run("build.js")
    if options.folder:
        return install() and _run("check.js", root=options.folder)
    return check()


if __name__ == "__main__":
    sys.exit(not main())
