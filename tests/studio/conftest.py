import pytest

from catalog.studio import rates


@pytest.fixture(autouse=True)
def no_shares_counted():
    rates.SHARES.clear()
