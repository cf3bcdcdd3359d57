"""What a program sends its models, as the stand-in reads it and as it is billed.

A model keeps nothing, so its context is whatever the latest request holds.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from simulator.caching import cached_by_text
from simulator.engine.context import Context
from simulator.engine.state import Result, RunState
from simulator.engine.trace import Block
from simulator.metering.chat import Message
from simulator.programs.conversation import check_pairs, reads_as_error, with_their_calls
from simulator.programs.served import BLOCK_KINDS
from simulator.providers.incoming import ModelRequest

_Paddings = tuple[tuple[str, int], ...]


class Prompts:
    def __init__(self, run: RunState) -> None:
        self._run = run
        self._blocks: defaultdict[tuple[str, Message], list[Block]] = defaultdict(list)
        self._paddings: _Paddings = ()
        self.weight = 0
        """Roughly the bytes that its blocks keep alive."""

    def returned(self, result: Result) -> None:
        """A result's padding is billed wherever the program goes on to send its text."""
        if result.padding and (result.text, result.padding) not in self._paddings:
            self._paddings += ((result.text, result.padding),)

    def padding(self, text: str) -> int:
        return _padding(text, self._paddings)

    def opening(self, agent: str, model: str, request: ModelRequest) -> Context:
        return opening(agent, *self._counting(model), request, self._run.ids)

    def context(
        self, agent: str, model: str, request: ModelRequest, author: Callable[[Message], str]
    ) -> Context:
        """The whole request. Runs without snapshots share it, so they must add nothing to it."""
        if not self._run.snapshots:
            return _shared_context(request, *self._counting(model), self._paddings)
        context, used = self.opening(agent, model, request), Counter[Message]()
        self.weight += 2 * len(request.system) + 200 * len(request.tools)
        for message in request.messages:
            # A message that is sent again keeps its block, so the player can show what is new.
            known = self._blocks[agent, message]
            if used[message] == len(known):
                self.weight += 1000 + 2 * len(message.text)
                kind, padding = BLOCK_KINDS[message.role], self.padding(message.text)
                known.append(context.block(kind, author(message), message, padding=padding))
            context.add(known[used[message]])
            used[message] += 1
        self.weight += 24 * len(request.messages)
        return context

    def _counting(self, model: str) -> tuple[str, int]:
        """What a count of tokens depends on: the model's family, and the system's padding."""
        return self._run.setup.models[model].family, self._run.harness.system_padding or 0


@cached_by_text(lambda request, errors: request.size)
def with_errors_marked(request: ModelRequest, errors: tuple[str, ...]) -> ModelRequest:
    """Each result with its call, and marked if it is an error, such as one of the run's own."""
    check_pairs(request.messages)
    marked = (
        replace(each, error=True) if each.answers and reads_as_error(each, errors) else each
        for each in with_their_calls(request.messages)
    )
    return replace(request, messages=tuple(marked))


@cached_by_text(lambda request, *_: 2 * request.size)
def _shared_context(
    request: ModelRequest, family: str, system_padding: int, paddings: _Paddings
) -> Context:
    """Trials send the same few requests many times, and need only their sizes."""
    context = opening("", family, system_padding, request, itertools.count())
    for message in request.messages:
        padding = _padding(message.text, paddings)
        context.add(context.block(BLOCK_KINDS[message.role], "", message, padding=padding))
    return context


def opening(
    agent: str, family: str, system_padding: int, request: ModelRequest, ids: Iterator[int]
) -> Context:
    """A context with the request's system prompt and schemas, and none of its messages."""
    context = Context(agent, family, request.system, system_padding, ids)
    for schema in (*request.tools, request.output):
        if schema:
            context.offer(schema)
    return context


def _padding(text: str, paddings: _Paddings) -> int:
    return sum(tokens for result, tokens in paddings if result in text)
