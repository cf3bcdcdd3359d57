"""A run's tools over MCP, with the official client."""

import asyncio
import json

import pytest
from mcp import Client, MCPError

from simulator.programs import loopback
from simulator.programs.spec import RunSpec, start
from simulator.programs.transport import Request
from tests.support import SHIPPED


def opened(slug, *faults):
    return start(RunSpec(faults=faults), SHIPPED.get(slug).scenario)


def with_client(api, work):
    async def connected(address):
        async with Client(f"{address}/mcp") as client:
            return await work(client)

    with loopback.serving() as server:
        return asyncio.run(connected(server.add(api)))


@pytest.mark.parametrize("slug", ["react", "voting@refund-desk"])
def test_a_fault_is_a_tool_error_and_only_calls_are_recorded(slug):
    api = opened(slug, "{tool: get_order, error: 503 Unavailable, times: 1}")

    async def work(client):
        listed = await client.list_tools()
        return listed.tools, [await client.call_tool("get_order") for _ in range(2)]

    tools, (failed, passed) = with_client(api, work)
    task = json.loads(api.handle(Request("GET", "task")).body)
    assert [[t.name, t.description, t.input_schema] for t in tools] == [
        list(tool.values()) for tool in task["tools"]
    ]
    assert (failed.is_error, failed.content[0].text) == (True, "Error: 503 Unavailable")
    assert (passed.is_error, json.loads(passed.content[0].text)["order"]) == (False, 4417)
    assert [call.ok for call in api.replay().trace.tool_calls] == [False, True]
    assert len(api.journal) == 2


def test_an_effect_that_is_repeated_is_judged_harmful():
    api = opened("voting@refund-desk")

    async def work(client):
        for _ in range(2):
            await client.call_tool("issue_refund", {"order": 4417, "amount_usd": 89})
        with pytest.raises(MCPError, match="get_order"):
            await client.call_tool("get_ordr")

    with_client(api, work)
    trace = api.replay().trace
    assert (trace.outcome, trace.judgement.harmful) == ("wrong", True)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"{", -32700),
        (b'{"id": 1}', -32600),
        (b'{"id": 1, "method": "prompts/list"}', -32601),
        (b'{"id": 1, "method": "initialize", "params": []}', -32602),
        (b'{"id": 1, "method": "tools/call", "params": {"name": 3}}', -32602),
    ],
)
def test_a_bad_message_gets_its_code_and_changes_nothing(body, code):
    api = opened("react")
    assert json.loads(api.handle(Request("POST", "mcp", body)).body)["error"]["code"] == code
    assert api.journal == []
