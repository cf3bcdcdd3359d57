"""The rankings that the lesson Choosing a pattern states are the ones that its tables show."""

from tests.lessons.support import cited

ONE = [f"one-{name}" for name in ("retrieval", "react", "plan", "rewoo", "graph", "fan", "lead")]
EIGHT = ["serial", "parallel", "plan", "rewoo", "graph", "fan", "lead"]
LONG = [f"{name}-long" for name in ("serial", "parallel", "graph", "fan", "lead")]


def cost(name):
    return cited("choosing-a-pattern", name).totals.cost_usd


def time(name):
    return cited("choosing-a-pattern", name).totals.wall_ms


def test_on_one_order():
    assert min(ONE, key=cost) == "one-retrieval"
    assert time("one-lead") > time("one-react")


def test_on_eight_orders():
    better = [n for n in EIGHT if cost(n) < cost("parallel") and time(n) < time("parallel")]
    assert better == ["graph"]
    assert cost("lead") > cost("parallel") and time("lead") > time("parallel")
    assert 0.9 < cost("rewoo") / cost("parallel") < 1.1 and time("rewoo") > time("parallel")
    assert min(EIGHT, key=time) == "fan" and cost("fan") > cost("parallel")
    assert time("fan") < time("one-fan")


def test_caching_and_a_long_prompt_turn_the_ranking_over():
    assert cost("serial") < cost("lead") == cost("lead-uncached") < cost("serial-uncached")
    assert cost("parallel-long") < cost("graph-long")
    assert max(LONG, key=cost) == "fan-long"
