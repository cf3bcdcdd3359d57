from functools import cache

import pytest

from catalog.content import library
from simulator.library import Library
from tests.support import copy_small_library


@pytest.fixture
def folder(settings, tmp_path, monkeypatch):
    """The site's only folder, with ReAct alone in it."""
    copy_small_library(tmp_path)
    settings.SCENARIO_FOLDERS = [tmp_path]
    monkeypatch.setattr(library, "_library", cache(Library))  # so that the shipped one stays loaded
    return tmp_path
