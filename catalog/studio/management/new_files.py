"""What the commands that start a file have in common."""

import re
from pathlib import Path

from django.core.management import CommandError

from catalog.content.library import library
from catalog.core import paths
from simulator.scenario.loader import SUFFIXES
from simulator.scenario.problems import quoted


def slug_of(name: str) -> str:
    slug = name.rpartition(".")[0] if name.lower().endswith(SUFFIXES) else name
    if not re.fullmatch(r"\w[\w-]{0,63}", slug):
        raise CommandError(f"{quoted(name)} is no slug; use up to 64 letters, digits, '-' or '_'")
    return slug


def title_of(slug: str) -> str:
    title = re.sub("[-_]+", " ", slug).strip()
    return title[:1].upper() + title[1:] or slug


def write(name: str, text: str, url: str) -> str:
    """Never over another file. Gives what to tell the author, who will find it at that URL."""
    folder = library().folders[-1]
    homeless = paths.INSTALLED and folder == paths.SCENARIOS  # an upgrade would delete it there
    folder = Path.cwd() if homeless else folder
    path = folder / name
    try:
        path.parent.mkdir(exist_ok=True)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from None
    where = f"Set LOOPWALK_SCENARIOS to {folder}, serve" if homeless else "Serve"
    return f"Wrote {path}\n{where} the site and open {url}. It reloads when you save."
