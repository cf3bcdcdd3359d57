"""The operator's switch, and the limits of a server's runs. docs/own-agent.md states them."""

from catalog.core.environment import flag
from catalog.core.rate_limits import Limit

API_PREFIX = "/runs/"

RUN_HOURS = 3
MAX_STORED_BYTES = 2_000_000_000
RUN_BYTES = 10_000
"""What a run counts for before its spec and requests, which bounds the number of runs too."""
REQUEST_BYTES = 100
RUNS_AT_ONCE = 100
REQUESTS_AT_ONCE = 50
"""In one batch, for which every other run waits."""
OPENINGS = Limit("runs were opened from here", 30_000, 60)
"""Opened from one address. A whole class may share it, and one check opens a few dozen."""
MEMORY_BYTES = 200_000_000
"""For the runs that one process holds. Any other is rebuilt from its journal.

A Check of the longest exercise counts for 1.5 MB, and a class's Checks should all fit at once.
"""

TURNED_OFF = "The workshop is turned off on this server."


def workshop_is_on() -> bool:
    return flag("LOOPWALK_WORKSHOP", default=True)
