"""Warnings for what loads and plays, but cannot be what its author meant."""

import pytest

from tests.support import problems
from tests.worlds.garden import changed, findings

CALL = "{call: sensor, args: {bed: 3}}"
DRY = "{under: $dry_below}"
RUN = "{expect: {outcome: correct}}"
REPLY = "I watered it at $moisture%."
ALWAYS = (
    "this row always replies, so no row after it is ever reached; "
    "move it to the end, or give it a 'when'"
)
TEXT = "is compared as text; to compare numbers, write"
RAW = "$moisture is not filled in a step or a takeaway; write the value itself"


def warnings(*edits):
    return [each.replace("warning: ", "") for each in findings(*edits) if "warning: " in each]


# fmt: off
@pytest.mark.parametrize(("old", "new", "says"), [
    (CALL, "{say: I cannot tell., tell: moisture}", f"12:9: {ALWAYS}"),
    (DRY, '"< 30"', f"4:23: '< 30' {TEXT} {{under: 30}}"),
    (DRY, '">$dry_below"', f"4:23: '>$dry_below' {TEXT} {{over: $dry_below}}"),
    (DRY, "<= 29.5", f"4:23: '<= 29.5' {TEXT} {{not: {{over: 29.5}}}}"),
    (REPLY, '"I watered it at {moisture}%."',
     "13:38: {moisture} is not filled in here; for the fact's value, write $moisture"),
    (RUN, "{takeaway: It was $moisture.}", f"21:22: {RAW}"),
    (RUN, "{steps: {text: It is $moisture, through: respond}}", f"21:26: {RAW}"),
    ("{bed: 3}", "{bedd: 3}", "12:31: unknown parameter of sensor: 'bedd'; did you mean 'bed'?"),
    (CALL, "{parallel: [{call: sensor, args: {row: 3}}]}",
     "12:43: unknown parameter of sensor: 'row'; choose from bed"),
])
def test_a_typo_gets_one_warning(old, new, says):
    assert warnings(old, new) == [says]


@pytest.mark.parametrize("edits", [
    (),
    ("when: {action: water}, say", "say"),
    ("when: {action: skip}, say", "think: It is $moisture., say"),
    ("dry_below: 30", 'dry_below: 30, band: "< 30"', f"moisture: {DRY}", 'band: "< 30"'),
    (REPLY, '"I watered it. See /beds/{moisture}, `x {moisture}`, ${moisture} and {other}."'),
    (RUN, '{takeaway: "It cost $5 or {cost}, and the prompt has `$dry_below` in $HOME."}'),
    ("parameters: {bed: integer}, ", ""),
    ("{bed: 3}", "{bedd: 3}", "{bed: integer},",
     "{bed: integer}, answers: [{when: {args.bed: unknown}, error: 400 No bed}],"),
    ("{bed: 3}", "{bed: 3, key: a}", "{bed: integer},", "{bed: integer}, idempotency_key: key,"),
    (RUN, "{kind: failure, agents: {gardener: {playbook: [{call: sensor, args: {row: 3}}, {say: No}]}}}"),
])
def test_what_may_be_meant_gets_none(edits):
    assert warnings(*edits) == []
# fmt: on


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        (DRY, "{at_most: 30}", "'moisture' has no test called 'at_most'; write {not: {over: 30}}"),
        (DRY, "{below: 30}", "unknown test 'below'; did you mean 'under'?"),
        (DRY, "{under: dry_below}", "not 'dry_below'; if that is a fact, write $dry_below"),
        ("{bed: integer}", "[bed]", "needs a type for each parameter, such as {order: integer}"),
        ("dry_below: 30", "dry below: 30", ": 'dry below' is no name for a fact"),
    ],
)
def test_a_guess_at_the_format_is_told_what_to_write(old, new, says):
    assert says in "\n".join(problems(changed(old, new)))
