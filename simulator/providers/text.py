"""ReAct as plain text: the harness parses the model's words to find its actions."""

from simulator.metering.chat import Message, Schema
from simulator.providers.exchange import Exchange

_INSTRUCTIONS = """\
To use a tool, write these lines and wait for the Observation:
Thought: why you need it
Action: the tool's name
Action Input: its arguments, as JSON

When you are done, write:
Final Answer: your answer"""


def render(exchange: Exchange) -> tuple[str, str]:
    sections = (exchange.system, _tools(exchange.tools), _transcript(exchange.messages))
    return "\n\n".join(filter(None, sections)), _written(exchange.reply)


def _tools(tools: tuple[Schema, ...]) -> str:
    if not tools:
        return ""
    lines = ["Tools:"]
    for tool in tools:
        lines.append(f"- {tool.name}: {tool.description}" if tool.description else f"- {tool.name}")
        lines.append(f"  Arguments: {tool.parameters}")
    return "\n".join([*lines, "", _INSTRUCTIONS])


def _transcript(messages: tuple[Message, ...]) -> str:
    lines = []
    several = False
    for message in messages:
        if message.role == "assistant":
            several = len(message.calls) > 1
            lines.append(_written(message))
        elif message.role == "user":
            lines.append(f"User: {message.text}")
        else:
            source = f"[{message.answers.name}] " if several and message.answers else ""
            lines.append(f"Observation: {source}{message.text}")
    return "\n".join(lines)


def _written(message: Message) -> str:
    if not message.calls:
        return f"Final Answer: {message.text}"
    lines = [f"Thought: {message.text}"] if message.text else []
    for call in message.calls:
        lines += [f"Action: {call.name}", f"Action Input: {call.arguments}"]
    return "\n".join(lines)
