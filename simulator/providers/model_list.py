"""The list of models. OpenAI and Anthropic have it at one path, so it has the keys of both."""

from simulator.providers.payload import Json


def model(name: str) -> Json:
    """Any name will do, as it does in a request for a reply."""
    openai = {"object": "model", "created": 0, "owned_by": "loopwalk"}
    anthropic = {"type": "model", "created_at": "1970-01-01T00:00:00Z", "lifecycle": "active"}
    return {"id": name, "display_name": name, **openai, **anthropic}


def listing(name: str) -> Json:
    page = {"has_more": False, "first_id": name, "last_id": name}
    return {"object": "list", "data": [model(name)], **page}
