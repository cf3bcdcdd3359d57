import pytest

from catalog.content.library import library
from simulator.lessons.course import course
from tests.web.small_library import folder

__all__ = ["folder"]


@pytest.fixture
def write(folder):
    (folder / "lessons").mkdir()

    def save(*sections, name="mine", whole=""):
        source = whole or "title: T\nsections:\n" + "".join(f"  - {each}\n" for each in sections)
        (folder / "lessons" / f"{name}.yaml").write_text(source, "utf-8")
        return [f"{p.line}: {p.cause}" for p in course(library()).broken.get(name, ())]

    return save
