"""First texts: a short scenario or world, or a shipped scenario cut down to what will change."""

import json
import re
from pathlib import Path

from simulator.scenario.scenario import Scenario
from simulator.scenario.yaml import syntax
from simulator.scenario.yaml.document import Map

_BLANK = """\
# You script the model's replies. The rest is simulated.
title: {title}
task: Do I need an umbrella today?

tools:
  get_forecast:
    description: Today's forecast for the user's town.
    returns: {{sky: rain, high_c: 14}}

agents:
  assistant:  # the first agent receives the task
    system: Answer from the forecast.
    script:  # each turn is a thought, if you like, and one move
      - think: I need today's forecast.
        call: get_forecast
      - needs: [rain]  # only if it has seen this text
        say: Yes, take one. It will rain.

runs:  # the same script, on a good day and a bad one
  normal:
  outage:
    kind: failure
    faults: [{{tool: get_forecast, timeout: 2s}}]
"""
_WORLD = """\
# You say what is true and what should be decided. Every general pattern then runs here.
title: {title}
task: I am member $member. Could I have a $request, please?
route_by: request  # the fact that says what kind of request it is
policy: >-  # the rules in words, for the model to read
  You work at a library. If a member asks for a reminder, tell them
  when their book is due. For a renewal, refer them to a librarian
  if their fines are over $max_fines dollars. Otherwise renew the
  book, unless someone is waiting for it.

facts:  # what is true, unless a case says otherwise
  member: M-204
  request: renewal
  book: B-17
  due: Friday
  waiting: 0
  fines: 2
  max_fines: 10

cases:  # each changes some facts, and says what the rules must decide
  free: {{title: Nobody is waiting, expect: {{decision: renew}}}}
  wanted: {{title: Someone is waiting, facts: {{waiting: 2}}, expect: {{decision: refuse}}}}
  owing: {{title: Large fines, facts: {{fines: 25}}, expect: {{decision: refer}}}}
  asking: {{title: Only asking, facts: {{request: reminder}}, expect: {{decision: remind}}}}

rules:  # the first that matches wins
  - when: {{request: reminder}}
    so: {{decision: remind, reason: you only asked for the date}}
  - when: {{fines: {{over: $max_fines}}}}
    so: {{decision: refer, reason: you owe $$fines}}
  - when: {{waiting: {{over: 0}}}}
    so: {{decision: refuse, reason: another reader is waiting for it}}
  - so: {{decision: renew, reason: nobody is waiting for it}}

decisions:  # what to say, and what to do first
  renew: {{do: extend_loan, say: Your book is now due $new_date.}}
  refuse: {{say: "I cannot renew your book, because $reason."}}
  refer: {{do: escalate, say: "A librarian will write to you, because $reason."}}
  remind: {{say: Your book is due on $due.}}

tools:  # each takes facts, and returns facts under their own names
  get_loan:
    description: Read which book a member has out.
    parameters: {{member: string}}
    returns: {{book: $book, due: $due}}
  get_fines:
    description: Read what a member owes.
    parameters: {{member: string}}
    latency: 1s
    returns: {{fines: $fines}}
  get_queue:
    description: Count the readers who are waiting for a book.
    parameters: {{book: string}}
    latency: 2s
    returns: {{waiting: $waiting}}
  extend_loan:
    description: Lend a book for three more weeks.
    parameters: {{book: string}}
    effect: true  # it changes something, so it must act only when it is due
    returns: {{new_date: in three weeks}}
"""
_HEADING = """\
# The agents and runs of {slug}, without its narration, so that you can change them freely.
# Until a run has 'steps', each of its events gets a generated caption.
title: {title}
"""
_NARRATION = ("steps", "takeaway", "expect")


def blank(title: str) -> str:
    return _BLANK.format(title=_scalar(title))


def world(title: str) -> str:
    return _WORLD.format(title=_scalar(title))


def source_of(scenario: Scenario) -> str:
    path = Path(scenario.document.file)
    return syntax.decode(path.read_bytes(), path.name)


def cut_from(scenario: Scenario, title: str) -> str:
    """An example of the same pattern. It is cut by lines, so that comments and layout stay."""
    lines = syntax.LINE_BREAK.split(source_of(scenario))
    top = scenario.document.data
    runs = top.get(top.spelling("runs")) or {}
    unwanted = [(top, key) for key in ("format", "title", "summary", "pattern")]
    unwanted += [(run, key) for run in runs.values() if isinstance(run, Map) for key in _NARRATION]
    cut = {index for node, key in unwanted for index in _block(lines, node, key)}
    heading = _HEADING.format(slug=scenario.slug, title=_scalar(title))
    if scenario.pattern:
        heading += f"pattern: {_scalar(scenario.pattern)}  # listed as an example of this pattern\n"
    body = "\n".join(line for index, line in enumerate(lines) if index not in cut)
    return re.sub(r"\n{3,}(?=\S)", "\n\n", f"{heading}{body.rstrip()}\n")


def _block(lines: list[str], node: Map, key: str) -> range:
    """The lines of a key and its value, if the key starts its line."""
    if not (written := node.spelling(key)):
        return range(0)
    line, column = node.key_places[written]
    if lines[line - 1][: column - 1].strip():
        return range(0)
    end = line
    for index in range(line, len(lines)):
        margin, rest = lines[index][: column - 1], lines[index][column - 1 :]
        if margin.strip() or rest[:1] not in ("", " ", "-"):
            break
        if rest.strip():
            end = index + 1
    return range(line - 1, end)


def _scalar(text: str) -> str:
    plain = re.fullmatch(r"\w[\w .-]*", text) and text != "null"
    return text if plain else json.dumps(text, ensure_ascii=False)
