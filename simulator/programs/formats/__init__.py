"""The providers' APIs that a run speaks, by their paths."""

from simulator.programs.formats import chat, messages, responses
from simulator.programs.formats.common import Format

FORMATS: dict[str, Format] = {
    "v1/chat/completions": chat,
    "v1/responses": responses,
    "v1/messages": messages,
}
COUNTERS: dict[str, Format] = {
    "v1/responses/input_tokens": responses,
    "v1/messages/count_tokens": messages,
}
"""The paths that count a request's tokens without answering it."""
