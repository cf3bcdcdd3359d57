"""Makes Python's full garbage collections rare, since every room waits while one runs.

Python starts one whenever many objects have outlived the short ones. Runs that pass through a
cache all do, so a busy lab would stop the server for half a second every few seconds.
"""

import gc
import sys
from collections.abc import Callable, Mapping

GROWTH = 1.5
"""The next full collection waits until the heap is this many times what the last one left."""
BLOCKS_IN_CLASS = 4_000_000
"""While a class is live it also waits for this many new blocks, which is more than caches hold."""
YOUNG = 5000
"""New objects between two short collections. Most of what a page makes is freed before that."""
_OLDEST, _NEVER = 2, 1 << 30


def collect_on_growth(is_in_class: Callable[[], bool]) -> None:
    gc.collect()
    gc.freeze()  # the code that has been imported is never garbage
    _, middle, _ = gc.get_threshold()
    gc.set_threshold(YOUNG)
    left = sys.getallocatedblocks()

    def decide(phase: str, info: Mapping[str, int]) -> None:
        nonlocal left
        if phase == "stop" and info["generation"]:
            blocks = sys.getallocatedblocks()
            left = blocks if info["generation"] == _OLDEST else min(left, blocks)
            limit = max(GROWTH * left, left + BLOCKS_IN_CLASS if is_in_class() else 0)
            gc.set_threshold(YOUNG, middle, 0 if blocks > limit else _NEVER)

    gc.callbacks.append(decide)
