import pytest

from tests.classes.term import Term


@pytest.fixture
def term():
    return Term()
