import pytest

from simulator.exercises.anonymous import anonymous
from simulator.exercises.marker import mark_run
from simulator.playback import export
from tests.homework.people import EXERCISE, SOLUTION, played_here

CONDITION = EXERCISE.all_conditions[0]


@pytest.mark.parametrize(
    "mistake",
    [
        ("return response.choices[0].message.content", "return 'Quartermain, Zizi, 20419977'"),
        ("result = call_tool(call.function.name,", "result = call_tool('zizi_quartermain',"),
        ("json.loads(call.function.arguments)", "{'zizi': 20419977}"),
        ("    messages.append(message)\n", "    zizi_quartermain\n"),
        ('"content": SYSTEM}', '"content": "By Zizi Quartermain", "name": "zizi"}'),
    ],
)
def test_a_run_goes_wrong_at_the_same_step_without_its_students_words(mistake):
    run = played_here(SOLUTION.replace(*mistake), CONDITION.start(7))
    requests = [each.request for each in run.journal]
    again = anonymous(EXERCISE, CONDITION.start(7), requests)
    before, after = mark_run(CONDITION, run), mark_run(CONDITION, again)
    assert (after.result, after.event) == ("missed", before.event)
    assert "zizi" in repr(requests).lower()
    shown = (
        f"{export.as_json(again.replay())} {after.sentence} {[e.request for e in again.journal]}"
    )
    assert not [own for own in ("quartermain", "zizi", "20419977") if own in shown.lower()]


def test_a_name_is_taken_out_even_if_programs_use_that_word():
    run = played_here("def agent(client, task):\n    return 'by max'", CONDITION.start(7))
    again = anonymous(EXERCISE, CONDITION.start(7), [e.request for e in run.journal], "Max Li")
    assert again.replay().trace.events[-1].text == "xx xxx"
