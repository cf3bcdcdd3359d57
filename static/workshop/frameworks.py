"""Asks the OpenAI Agents SDK and LangGraph which agent is running. Their requests do not say."""

import sys
from contextvars import ContextVar
from functools import cache
from typing import Any

_SDK_AGENT = ContextVar("sdk_agent", default="")
_PREBUILT_NODES = ("model", "agent", "tools")
"""The steps of LangChain's own loop, which are no agents of the program's."""


def listen() -> None:
    """Call it once the program has made its imports."""
    if hasattr(sys.modules.get("agents"), "set_trace_provider"):
        _listen_to_agents_sdk()


def running_agent() -> str:
    """Its name, or nothing."""
    if (name := _SDK_AGENT.get()) and sys.modules["agents"].get_current_trace():
        return name
    return _graph_node() if "langgraph.graph" in sys.modules else ""


@cache
def _listen_to_agents_sdk() -> None:
    """A provider is asked for each span even when tracing is off. This one exports nothing."""
    from agents import AgentSpanData, set_trace_provider
    from agents.tracing.provider import DefaultTraceProvider

    class Provider(DefaultTraceProvider):
        def create_span(self, span_data: Any, *args: Any, **options: Any) -> Any:
            if isinstance(span_data, AgentSpanData):
                _SDK_AGENT.set(span_data.name)
            return super().create_span(span_data, *args, **options)

    set_trace_provider(Provider())


def _graph_node() -> str:
    from langchain_core.runnables import ensure_config

    metadata = ensure_config()["metadata"]
    path = metadata.get("langgraph_checkpoint_ns", "").split("|")
    *outer, node = (part.partition(":")[0] for part in path if not part.isdecimal())
    if node not in _PREBUILT_NODES:
        return str(node)
    around = outer[-1] if outer and outer[-1] != "tools" else ""
    return str(metadata.get("lc_agent_name") or around)
