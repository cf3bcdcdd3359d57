"""What every view and every environment flag gets without asking."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from catalog.core.environment import flag
from catalog.core.origin import REFUSAL


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE"])
@pytest.mark.parametrize("origin", [None, "null", "http://other.example", "http://testserver:1"])
def test_a_plain_view_refuses_other_sites(client, method, origin):
    response = client.generic(method, "/healthz", headers={"Origin": origin} if origin else {})
    assert (response.status_code, response.text) == (403, REFUSAL)


@pytest.mark.django_db
def test_own_pages_and_safe_methods_get_through(client):
    assert client.post("/healthz", headers={"Origin": "http://testserver"}).status_code == 200
    assert client.get("/healthz", headers={"Origin": "http://other.example"}).status_code == 200


@pytest.mark.parametrize("default", [False, True])
@pytest.mark.parametrize(("typed", "meant"), [(" On ", True), ("0", False), ("", None)])
def test_a_flag_keeps_its_default_only_when_empty(monkeypatch, typed, meant, default):
    monkeypatch.setenv("LOOPWALK_HTTPS", typed)
    assert flag("LOOPWALK_HTTPS", default) is (default if meant is None else meant)


def test_a_misspelt_flag_is_refused(monkeypatch):
    monkeypatch.setenv("LOOPWALK_HTTPS", "ture")
    with pytest.raises(ImproperlyConfigured, match="LOOPWALK_HTTPS needs on or off, not 'ture'"):
        flag("LOOPWALK_HTTPS")
