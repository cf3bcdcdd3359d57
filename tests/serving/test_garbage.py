"""Full collections, each in a process of its own, since the policy is the whole interpreter's."""

import gc
import subprocess
import sys

from simulator.engine import simulate
from simulator.trace import Event
from tests.support import ROOT, SHIPPED

CHURN = """
import collections, gc, sys
from catalog.core import garbage
garbage.BLOCKS_IN_CLASS = {blocks}
held = collections.deque(([] for _ in range(100_000)), 100_000)
if {tuned}:
    garbage.collect_on_growth(lambda: {in_class})
before, start, most = gc.get_stats()[2]["collections"], sys.getallocatedblocks(), 0
for _ in range(150):
    batch = [[] for _ in range(10_000)]
    for each in batch if {cycles} else ():
        each.append(each)
    held.extend(batch)
    [[] for _ in range(20_000)]
    most = max(most, sys.getallocatedblocks())
print(gc.get_stats()[2]["collections"] - before, most / start)
"""


def churn(in_class=False, blocks=10_000_000, **choices):
    """Passes 1.5 million objects through a cache. Gives the full collections, and the growth."""
    command = [sys.executable, "-c", CHURN.format(in_class=in_class, blocks=blocks, **choices)]
    collections, growth = subprocess.check_output(command, cwd=ROOT).split()
    return int(collections), float(growth)


def test_objects_that_pass_through_a_cache_cause_no_full_collection():
    assert churn(tuned=False, cycles=False)[0] > 0
    assert churn(tuned=True, cycles=False)[0] == 0


def test_garbage_is_still_collected_before_it_piles_up():
    collections, growth = churn(tuned=True, cycles=True)
    assert collections > 0
    assert growth < 5


def test_a_live_class_puts_the_collection_off_but_not_for_ever():
    collections, unchecked = churn(tuned=True, cycles=True, in_class=True)
    assert collections == 0
    collections, growth = churn(tuned=True, cycles=True, in_class=True, blocks=1_000_000)
    assert collections > 0
    assert growth < unchecked / 2


def test_a_run_that_is_let_go_needs_no_collection():
    setup = SHIPPED.get("react").scenario.setup("retry-storm")
    gc.collect()
    gc.disable()
    try:
        before = sum(type(each) is Event for each in gc.get_objects())
        assert simulate(setup).events
        assert sum(type(each) is Event for each in gc.get_objects()) == before
    finally:
        gc.enable()
