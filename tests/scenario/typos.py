"""Typos, each made on one line of a shipped file.

For a sweep wider than the test's, run `python -m tests.scenario.typos 100`: that many of each kind.
"""

import random
import re
import sys
from functools import cache

import yaml

from simulator.exercises.files import ExerciseFile
from simulator.lessons.files import GlossaryFile, LessonFile
from simulator.lessons.guide import Guide
from simulator.library.files import kind_of_file
from simulator.scenario.files import ModelsFile, WorldFile
from simulator.scenario.loader import load, yaml_files
from simulator.scenario.problems import ScenarioError
from simulator.scenario.record import parse
from simulator.scenario.yaml import document
from tests.support import SCENARIOS

KEY = r"^( *(?:- )?[\w.-]+)"
# What the line must look like, what becomes of it, and what the message must speak of.
TYPOS = {
    "no space after the colon": (rf"{KEY}: ", r"\1:", "space after"),
    "no colon before a value": (rf"{KEY}: ", r"\1 ", "colon"),
    "no colon before a block": (rf"{KEY}:$", r"\1", "colon"),
    "an equals sign": (rf"{KEY}: ", r"\1 = ", "colon"),
    "a semicolon": (rf"{KEY}:(?= |$)", r"\1;", "colon"),
    # Before plain text it cannot be told from a minus sign.
    "no space after the dash": (r"^( *)- (?=[\w<]+:|[{&])", r"\1-", "space after"),
    "a space too many": (r"^", " ", "indent|line it"),
    "a space too few": (r"^ ", "", "indent|line it"),
    "a level in": (r"^", "  ", "2 spaces too deep"),
    "a level out": (r"^  ", "", "2 spaces too shallow"),
    "pasted after Enter": (r"^", " " * 6, "6 spaces too deep"),
    "a blank for the dash": (r"^( *)- (?=[\w<]+:|[{&])", r"\1  ", "needs '- '"),
    "no dash": (r"^( *)- (?=[\w<]+:|[{&])", r"\1", "needs '- '"),
    "a tab": (r"^  ", "\t", "a tab"),
    "a colon in text": (rf"{KEY}: (\w+) (?=\w)", r"\1: \2: ", "colon"),
    "an open quote": (rf'{KEY}: (?=\w[^"]*$)', r'\1: "', "never closed"),
    "an open bracket": (rf"{KEY}(: [{{\[].*)[}}\]]$", r"\1\2", "not closed"),
}
# These can leave a valid file: a list of one needs no dash, and a key may fit two parents.
MAY_BE_VALID = {
    "a level in",
    "a level out",
    "pasted after Enter",
    "a blank for the dash",
    "no dash",
}
RECORDS = {
    "world": WorldFile,
    "models": ModelsFile,
    "lesson": LessonFile,
    "glossary": GlossaryFile,
    "guide": Guide,
    "exercise": ExerciseFile,
}


@cache
def sites():
    """Each line that starts a key or an entry. A line inside a longer text has no syntax."""
    found = []
    for path in yaml_files(SCENARIOS, "**/*"):
        text = path.read_text("utf-8")
        starts, depth = set(), 0
        for token in yaml.scan(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            depth += (token.id in "{[") - (token.id in "}]")
            if not depth and isinstance(token, yaml.KeyToken | yaml.BlockEntryToken):
                starts.add(token.start_mark.line)
        lines = text.split("\n")
        found += [(path, lines, index) for index in sorted(starts)]
    return found


def problems_of(path, text):
    kind = kind_of_file(path.relative_to(SCENARIOS).parts[:-1], path.stem)
    if path.parent.name == "exercises":
        kind = "exercise"
    try:
        source = document.read(text, path.name)
        parse(RECORDS[kind], source) if kind in RECORDS else load(source, path.stem, [SCENARIOS])
    except ScenarioError as error:
        return error.problems
    return ()


def misreported(name, count):
    """Of that many typos of one kind, those not reported on their line alone, with their cause."""
    pattern, becomes, cause = TYPOS[name]
    fitting = [site for site in sites() if re.search(pattern, site[1][site[2]])]
    for path, lines, index in random.Random(name).sample(fitting, min(count, len(fitting))):
        typed = re.sub(pattern, becomes, lines[index], count=1)
        text = "\n".join([*lines[:index], typed, *lines[index + 1 :]])
        found = problems_of(path, text)
        here = [p for p in found if p.line == index + 1]
        if not found and document.read(text, "").data == document.read("\n".join(lines), "").data:
            continue  # an only child may be indented as it likes
        if not found and name in MAY_BE_VALID:
            continue
        if not here:
            fault = "another line" if found else "unreported"
        elif not any(re.search(cause, p.cause) for p in here):
            fault = "another cause"
        elif len(here) < len(found):
            fault = "other lines too"
        else:
            continue
        yield fault, f"{path.name}:{index + 1}: {typed}", [str(p) for p in found[:3]]


if __name__ == "__main__":
    for name in sys.argv[2:] or TYPOS:
        missed = list(misreported(name, int(sys.argv[1])))
        print(f"{name}: {len(missed)} misreported", *missed, sep="\n  ", flush=True)
