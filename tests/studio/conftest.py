import pytest


@pytest.fixture
def post(client):
    def send(action, status=200, accept="application/json", **fields):
        headers = {"Origin": "http://testserver", "Accept": accept}
        response = client.post("/studio/", {"action": action, **fields}, headers=headers)
        assert response.status_code == status
        return response.json() if accept == "application/json" else response

    return send
