"""One call with retrieval: code fetches every record, and one model answers."""

from asyncio import gather, to_thread

from workshop import ACTIONS, ENDING, POLICY, WAVES, OpenAI, Source, ToolError
from workshop import ask, call_tool, facts_in

WRITER = f"{POLICY} Decide from the records. If they fall short, escalate. {ENDING}"


def look_up(source: Source, records: str) -> str:
    known = facts_in(records)
    if all(name in known for name in source.takes):
        for _ in range(3):
            try:
                return call_tool(source.name, {k: known[k] for k in source.takes})
            except ToolError:
                continue
    return f"There is no answer from {source.name}."


async def retrieve(task: str) -> str:
    records = task
    for wave in WAVES:  # each wave needs something that an earlier one found
        found = await gather(*(to_thread(look_up, each, records) for each in wave))
        records = "\n".join([records, *found])
    return records


async def agent(client: OpenAI, task: str) -> str:
    records = await retrieve(task)
    return ask(client, "writer", WRITER, records, ACTIONS)
