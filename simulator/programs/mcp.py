"""A run's tools over the Model Context Protocol: Streamable HTTP, with no session or stream."""

import json

from simulator.programs.served import ServedRun
from simulator.programs.transport import Response, json_object, json_response
from simulator.providers.incoming import RequestRefused
from simulator.providers.payload import Json
from simulator.scenario.problems import quoted

VERSIONS = ("2025-03-26", "2025-06-18", "2025-11-25")
"""Those that start with `initialize`. A client of a later one falls back to the last."""
_PARSE_ERROR, _INVALID_REQUEST, _NO_METHOD, _INVALID_PARAMS = -32700, -32600, -32601, -32602


def screen(live: ServedRun, body: bytes) -> Response | None:
    """The response to any message but a tool's call, which alone changes the run."""
    try:
        message = json_object(body)
    except RequestRefused as refusal:
        return _error({}, _PARSE_ERROR, str(refusal), 400)
    match message.get("method"), message.get("params") or {}:
        case str(), _ if "id" not in message:  # a notification
            return Response(202, (), b"")
        case "initialize", {"protocolVersion": wanted}:
            greeting: Json = {
                "protocolVersion": wanted if wanted in VERSIONS else VERSIONS[-1],
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "loopwalk", "version": "1"},
            }
            return _result(message, greeting)
        case "ping", _:
            return _result(message, {})
        case "tools/list", _:
            tools = [
                {
                    "name": t.name,
                    "description": t.description,
                    "inputSchema": json.loads(t.parameters),
                }
                for t in live.tools
            ]
            return _result(message, {"tools": tools})
        case "tools/call", {"name": str()}:
            return None
        case "initialize", _:
            return _error(message, _INVALID_PARAMS, "Send params.protocolVersion.")
        case "tools/call", _:
            return _error(message, _INVALID_PARAMS, "Send the tool's name as params.name.")
        case str(method), _:
            text = f"A run serves only tools, and has no method {quoted(method)}."
            return _error(message, _NO_METHOD, text)
    return _error(message, _INVALID_REQUEST, "Send one JSON-RPC request, with a method.", 400)


def call_tool(live: ServedRun, body: bytes) -> Response:
    """A failure is a result with `isError`, which a client passes on to its model."""
    message, events = json_object(body), live.event_count
    name, arguments = message["params"]["name"], message["params"].get("arguments")
    try:
        text, is_error = (
            live.call_tool(name, "" if arguments is None else json.dumps(arguments)),
            False,
        )
    except RequestRefused as refusal:
        if live.event_count == events:
            live.record_refusal(refusal)
        if refusal.code == "unknown_tool":
            return _error(message, _INVALID_PARAMS, str(refusal))
        text, is_error = f"Error: {refusal}", True
    return _result(message, {"content": [{"type": "text", "text": text}], "isError": is_error})


def _result(message: Json, result: Json) -> Response:
    return json_response({"jsonrpc": "2.0", "id": message["id"], "result": result})


def _error(message: Json, code: int, text: str, status: int = 200) -> Response:
    error = {"code": code, "message": text}
    return json_response({"jsonrpc": "2.0", "id": message.get("id"), "error": error}, status)
