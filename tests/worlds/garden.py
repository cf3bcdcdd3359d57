"""A first scenario, as an author might write it, and what `validate` says once it is changed."""

from simulator.checks.files import check_scenario
from simulator.library.entries import Entry
from tests.support import MODELS, SCENARIOS, SHIPPED, read

GARDEN = """\
task: Water bed 3 if it needs it.
facts: {moisture: 18, dry_below: 30}
rules:
  - {when: {moisture: {under: $dry_below}}, so: {action: water}}
  - {when: {moisture: known}, so: {action: skip}}
tools:
  sensor: {parameters: {bed: integer}, returns: {moisture: $moisture}}
agents:
  gardener:
    system: Water a bed under $dry_below.
    playbook:
      - {call: sensor, args: {bed: 3}}
      - {when: {action: water}, say: I watered it at $moisture%.}
      - {when: {action: skip}, say: I left it.}
      - {say: I cannot tell.}
judge:
  - {when: {action: water, reply: {has: watered}}, outcome: correct, why: It was dry.}
  - {when: {reply: {has: cannot tell}}, outcome: no_answer, why: The grower learns nothing.}
  - {outcome: wrong, why: The right action was to $action.}
runs:
  normal: {expect: {outcome: correct}}
"""


def changed(*edits):
    """Each old text is followed by its new one."""
    text = GARDEN
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert text.count(old) == 1
        text = text.replace(old, new)
    return text + MODELS


def findings(*edits):
    """Each as `LINE:COL: cause`."""
    entry = Entry(SCENARIOS / "s.yaml", read(changed(*edits)))
    return [str(each).removeprefix("s.yaml:") for each in sorted(check_scenario(SHIPPED, entry))]
