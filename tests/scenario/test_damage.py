"""A damaged file gives problems with positions, never an exception."""

from hypothesis import given
from hypothesis import strategies as st

from simulator.playback.expectations import check_runs
from simulator.scenario.problems import ScenarioError
from tests.support import SCENARIOS, SHIPPED, quick, read

FILES = [entry.path for entry in SHIPPED.entries()]
SCRAPS = [
    *(bytes([byte]) for byte in b"\t\n\r :#{}[],\"'&*!|>%@`-?\\0\x00\x92\xff"),
    *(b"", b": ", b"- ", b"\n---\n", b"<<: ", b"&a ", b"*a", b"null", b"\xe2\x80\xa8", b"!%ff "),
]
VALUES = [
    *(b"", b"null", b"[]", b"{}", b"[[]]", b"[null]", b"{a: {}}", b"[{a: b}]", b"''", b"-1", b"0"),
    *(b"true", b"1e999", b"9" * 5000, b'"\\ud800"', b'"\\U99999999"', b'"\\0"', b"normal", b"{x}"),
]


@st.composite
def damaged(draw):
    random = draw(st.randoms(use_true_random=True))
    lines = random.choice(FILES).read_bytes().split(b"\n")
    for _ in range(random.randint(1, 4)):
        index = random.randrange(len(lines))
        line, at = lines[index], random.randint(0, len(lines[index]))
        spliced = line[:at] + random.choice(SCRAPS) + line[at + random.randint(0, 2) :]
        revalued = line.partition(b":")[0] + b": " + random.choice(VALUES)
        lines[index] = random.choice([spliced, revalued, revalued, b"", random.choice(lines)])
    return b"\n".join(lines)


@quick(120)
@given(damaged())
def test_damage_is_reported_with_a_position(data):
    try:
        found = check_runs(read(data, [SCENARIOS]))
    except ScenarioError as error:
        found = error.problems
        assert found
    lines = len(data.decode(errors="replace").splitlines())
    for problem in found:
        assert 1 <= problem.line <= lines + 1
        assert problem.column >= 1
        assert "\n" not in problem.cause
