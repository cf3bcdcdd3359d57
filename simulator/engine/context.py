"""An agent's context, and the one place that builds a prompt from it."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from simulator.caching import cached_by_text
from simulator.engine.trace import Block, BlockKind, Prompt
from simulator.metering.chat import Message, Schema
from simulator.metering.tokens import counter, reads_tools_first
from simulator.scenario.actors import Tool
from simulator.scenario.world.facts import Facts
from simulator.scenario.world.templates import fill_prompt

SYSTEM_ID, TOOLS_ID, FRAMING_ID = -1, -2, -3


@cached_by_text(
    lambda name, description, parameters, _: len(name + description) + 2 * len(parameters)
)
def _schema(name: str, description: str, parameters: str, required: bool) -> Schema:
    fields = json.loads(parameters)
    shape = {"type": "object", "properties": fields, "required": list(fields) if required else []}
    return Schema(name, description, json.dumps(shape, ensure_ascii=False))


def tool_schema(name: str, tool: Tool, facts: Facts) -> Schema:
    description, _ = fill_prompt(tool.description, facts)
    return _schema(name, description, tool.parameters, True)


def agent_call_name(move: str, agent: str) -> str:
    return f"ask_{agent}" if move == "ask" else f"transfer_to_{agent}"


def agent_schema(move: str, agent: str, description: str | None) -> Schema:
    """To a model, another agent is one more tool."""
    what = f"Ask {agent} and wait for its reply." if move == "ask" else f"Let {agent} take over."
    message = '{"message": {"type": "string"}}'
    return _schema(agent_call_name(move, agent), description or what, message, False)


class Context:
    def __init__(
        self, owner: str, family: str | None, system: str, system_padding: int, ids: Iterator[int]
    ) -> None:
        """`family` says how its model counts tokens; code and people have none."""
        self.owner = owner
        self._family = family
        self._system = (system, system_padding)
        self._ids = ids
        self._schemas: dict[Schema, int] = {}
        self._fixed: dict[str, tuple[Block, ...]] = {}
        self._settled: list[Block] = []
        # Results arrive in any order, and a note may not come between a call and its result.
        self._results: dict[int, Block] = {}
        self._notes: list[Block] = []

    @property
    def system(self) -> str:
        return self._system[0]

    @property
    def blocks(self) -> list[Block]:
        return [*self._settled, *(self._results[i] for i in sorted(self._results)), *self._notes]

    @property
    def observations(self) -> list[Block]:
        return [block for block in self.blocks if block.kind == "observation"]

    def block(self, kind: BlockKind, source: str, message: Message, **more: Any) -> Block:
        tokens = _size(message, more.get("padding", 0), self._family)
        return Block(next(self._ids), kind, source, message, tokens, **more)

    def offer(self, schema: Schema, padding: int = 0) -> None:
        self._schemas[schema] = padding
        self._fixed.clear()

    def add(self, block: Block) -> None:
        self._settled.append(block)

    def receive(self, blocks: Iterable[Block]) -> None:
        """Take in what another actor sent, apart from what is held already."""
        held = {block.id for block in self._settled}
        self._settled += [_resized(b, self._family) for b in blocks if b.id not in held]

    def answer(self, branch: int, block: Block) -> None:
        self._results[branch] = block

    def tell(self, text: str, warns_of: str = "") -> None:
        """Add a note from the harness."""
        self._notes.append(self.block("note", "harness", Message("user", text), warns_of=warns_of))

    def settle(self) -> None:
        self.replace(self.blocks)

    def replace(self, blocks: list[Block]) -> None:
        self._settled, self._results, self._notes = blocks, {}, []

    def has_seen(self, text: str) -> bool:
        return any(text in received for received in self.received(self.blocks))

    def received(self, blocks: list[Block]) -> Iterator[str]:
        """The texts in those blocks that are not the agent's own words."""
        for block in blocks:
            if block.kind != "receipt" and (block.kind, block.source) != ("reply", self.owner):
                yield block.message.text
                yield from (call.arguments for call in block.message.calls)

    def prompt(self, family: str | None = None, only: list[Block] | None = None) -> Prompt:
        """What a call would send. With `only`, just those messages and no tools."""
        family = family or self._family
        if family is None:
            return Prompt()
        messages = self.blocks if only is None else only
        if family != self._family:
            messages = [_resized(block, family) for block in messages]
        system, tools, framing = self._fixed_blocks(family)
        fixed = (tools, system) if reads_tools_first(family) else (system, tools)
        opening = [block for block in (fixed if only is None else (system,)) if block.tokens]
        blocks = (*opening, *messages, framing)
        schemas = tuple(self._schemas) if only is None else ()
        return Prompt(blocks, schemas, sum([block.tokens for block in blocks]))

    def _fixed_blocks(self, family: str) -> tuple[Block, ...]:
        if family not in self._fixed:
            count, (system, padding) = counter(family), self._system
            schemas = tuple(self._schemas)
            listed = "\n".join(f"{s.name}: {s.description} {s.parameters}" for s in schemas)
            tools = count.tools(schemas, with_system=bool(system))
            parts: list[tuple[int, BlockKind, str, int, int]] = [
                (SYSTEM_ID, "system", system, count.system(system), padding),
                (TOOLS_ID, "tools", listed, tools, sum(self._schemas.values())),
                (FRAMING_ID, "framing", "", count.framing(), 0),
            ]
            self._fixed[family] = tuple(
                Block(number, kind, "harness", Message("user", text), tokens + more, more)
                for number, kind, text, tokens, more in parts
            )
        return self._fixed[family]


def _size(message: Message, padding: int, family: str | None) -> int:
    return counter(family).message(message) + padding if family else 0


def _resized(block: Block, family: str | None) -> Block:
    return replace(block, tokens=_size(block.message, block.padding, family))
