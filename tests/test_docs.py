"""The manual's lists are complete, and the files that the docs name exist."""

import re

import pytest

from catalog.manual.views import PARTS
from tests.compatibility.commands import describe_commands
from tests.support import ROOT

RUNNING = (ROOT / "docs" / "running.md").read_text("utf-8")
MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [*ROOT.glob("*.md"), *MANUAL]
SOURCES = [
    path.read_text("utf-8")
    for folder in ("catalog", "simulator", "scripts")
    for path in (ROOT / folder).rglob("*.py")
    if "node_modules" not in path.parts
]
VARIABLE = re.compile(r'"(LOOPWALK_\w+)"|(?:environ\.get\(|environ\[|getenv\()"(\w+)"')


def first_column(heading):
    section = RUNNING.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return re.findall(r"^\| `(.+?)` \|", section, re.MULTILINE)


def test_every_command_is_listed_with_its_flags():
    rows = [row for row in first_column("Commands") if not row.startswith("python ")]
    listed = {row.split()[0]: set(re.findall(r"--[\w-]+", row)) for row in rows}
    flags = {
        name: {flag for flag in arguments if flag.startswith("--")}
        for name, arguments in describe_commands().items()
    }
    assert listed == flags | {"runserver": set()}  # its flags are Django's and Daphne's


def test_every_page_is_in_one_part_of_the_manual():
    listed = sorted(stem for stems in PARTS.values() for stem in stems)
    assert listed == sorted(page.stem for page in ROOT.glob("docs/*.md"))


def test_no_two_pages_share_a_name_and_so_an_address():
    assert len({page.stem for page in MANUAL}) == len(MANUAL)


def test_links_between_the_two_folders_lead_to_pages_of_the_site(get):
    assert get("/docs/running/").select('article a[href="/docs/speed/"]')
    page = get("/docs/architecture/")
    assert page.select('article a[href="/docs/python-api/"]')
    assert [part.text for part in page.select(".contents b")] == [*PARTS, "For developers"]


def test_every_script_is_listed():
    scripts = (ROOT / "scripts").glob("*.py")
    runnable = {path.name for path in scripts if "__main__" in path.read_text("utf-8")}
    assert set(re.findall(r"scripts/(\w+\.py)", " ".join(first_column("Commands")))) == runnable


def test_every_environment_variable_is_listed():
    used = {ours or other for source in SOURCES for ours, other in VARIABLE.findall(source)}
    assert set(first_column("Environment")) == used - {"DJANGO_SETTINGS_MODULE"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_code_and_the_pages_that_a_page_names_exist(page):
    text = page.read_text("utf-8")
    tops = "catalog|simulator|scripts|tests|benchmarks|templates|static"
    named = [ROOT / path for path in re.findall(rf"[` ]((?:{tops})/[\w./-]*)`", text)]
    named += [page.parent / path for path in re.findall(r"\]\(([\w./-]+\.md)", text)]
    assert [path for path in named if not path.exists()] == []
