import pytest

from tests.real_model.fake_endpoint import serving


@pytest.fixture
def endpoint():
    with serving() as server:
        yield server
