"""What is said of a run, over every shipped run, case and single edit of a fact."""

import re

import pytest

from simulator.playback.edits import known_values
from simulator.playback.experiment import FACT, BadChange, Experiment, read_setting, settable_facts
from simulator.playback.narration import narrate
from simulator.playback.replay import replay
from simulator.scenario.world.facts import number
from tests.support import SHIPPED

WORLDLY = [scenario for scenario in SHIPPED.scenarios() if scenario.tables.facts]
GIVES = re.compile(r"([\w.-]+)(?: for \w+ (\S+))? as (“[^”]*”|-?[0-9.]*[0-9]|true|false)")
QUOTES = re.compile(r"The (?:thought|reply) is “(.*?)…?”\.? (?:A|Only|Its|One) ")


def other_values(world, name, value):
    if value in ("true", "false"):
        return ["true" if value == "false" else "false"]
    if (amount := number(value)) is not None:
        return [str(amount * 10 + 1), "1" if amount != 1 else "0"]
    others = [each for each in known_values(world, name) if each != value] or ["something else"]
    return others[:1] if "." in name else others  # a batch has dozens of facts of one kind


def experiments(setup):
    yield from (Experiment((("case", name),)) for name in setup.world.cases if name != setup.case)
    for name, value in settable_facts(setup).items():
        for other in other_values(setup.world, name, value):
            try:
                yield Experiment((read_setting(FACT + name, other, setup),))
            except BadChange as refusal:
                assert "cannot be" in str(refusal)


def assert_describes(text, event, is_last):
    """Each value and each quotation in a caption is in its event, which gives no other value."""
    said = " ".join((event.detail if event.kind == "guard" else event.text).split())
    assert re.fullmatch(r"(?:[A-Z]|\w+[_-]).*[.?!…]”?", text, re.DOTALL), text
    assert is_last or "ends the run" not in text
    if quotation := QUOTES.match(text):
        assert said.startswith(quotation[1]), text
    elif " gives " in text:
        for name, item, value in GIVES.findall(text):
            pair = rf'"{re.escape(name)}(?:\.{re.escape(item)})?": ?"?'
            plain, start = said.replace("\\", ""), value.strip("“…”").replace("\\", "")
            agree = [plain.startswith(start, found.end()) for found in re.finditer(pair, plain)]
            assert any(agree) and (item or all(agree)), (text, said)


@pytest.mark.parametrize("scenario", WORLDLY, ids=lambda scenario: scenario.slug)
def test_captions_describe_their_events_and_written_words_go_with_the_facts(scenario):
    for name, run in scenario.runs.items():
        written = replay(scenario, name)
        words = {step.text for step in written.steps[: len(run.steps)]}
        steps = narrate(written.trace, (), 0, written.setup.world)
        generated = {(step.text, written.trace.events[step.start].story) for step in steps}
        words -= {text for text, _ in generated}
        for step in steps:
            assert_describes(step.text, written.trace.events[step.start], step is steps[-1])
        for experiment in experiments(written.setup):
            played = replay(scenario, name, experiment)
            if played.setup.true_facts() == written.setup.true_facts():
                continue
            assert not (played.takeaway or played.is_as_written), experiment
            for step in played.steps:
                assert not (step.text in words or step.question or step.went_wrong), experiment
                event = played.trace.events[step.end - 1]
                if (step.text, event.story) not in generated:
                    generated.add((step.text, event.story))
                    assert_describes(step.text, event, step is played.steps[-1])
