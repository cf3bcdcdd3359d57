"""Installs Debian's packages, only as root, as in CI. It never asks for a password."""

import os
import shutil
import subprocess
from collections.abc import Sequence


def install(packages: Sequence[str]) -> None:
    """Each by itself, since Ubuntu lacks some of them and would then install none."""
    if not (packages and shutil.which("apt-get") and os.geteuid() == 0):
        return
    print(f"Installing {', '.join(packages)}", flush=True)
    _apt_get("update")
    for package in packages:
        _apt_get("install", "-y", package)


def _apt_get(*arguments: str) -> None:
    """Its errors are printed, and its hundreds of lines of progress are not."""
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    subprocess.call(["apt-get", "-qq", *arguments], env=quiet, stdout=subprocess.DEVNULL)
