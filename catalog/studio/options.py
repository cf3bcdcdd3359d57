"""What an operator can set, and the studio's limits. The manual states them."""

import os

from django.core.exceptions import ImproperlyConfigured

from catalog.core.environment import flag
from catalog.core.rate_limits import Limit

MAX_BYTES = 200_000
MAX_RUNS = 20
MAX_CASES = 20
"""Of a world, since each is played under every pattern."""
MAX_EVENTS = 3000
MAX_CHARACTERS = 1_000_000
"""In the file with its aliases expanded, and again in all the events of its runs."""
CPU_SECONDS = 10
MEMORY_BYTES = 1 << 30

DRAFT_SECONDS = 3600
DRAFTS_BYTES = 500_000_000
SHARES_BYTES = 2_000_000_000
NETWORK_SHARES_BYTES = 500_000_000
ROW_BYTES = 5000
"""What a draft or a share counts for besides its text."""

CHECKS = Limit("checks from here", 6000, 60)
SHARES = Limit("shares from here", 6000, 3600)
LOGS = Limit("files from here", 6000, 3600)
"""These three are for one address, which a whole class may share."""

LOGS_HELD = 1000
LARGE_LOG_BYTES = 10_000_000
"""In memory. One address's large logs and its others each get a share of their own."""
LOG_SECONDS = 3600
LOG_CPU_SECONDS = 40
"""To read one, within MEMORY_BYTES."""
LOG_MEMORY_BYTES = 500_000_000
MAX_SHARED_LOG_BYTES = 5_000_000
LOG_DRAFT_BYTES = 180_000
"""A log's scenario, as the studio opens it: the rest of MAX_BYTES is left for narration."""


def count_for(stored: bytes) -> int:
    """What a check or a share counts for in its limit."""
    return 1 + len(stored) // 50_000


def studio_is_on() -> bool:
    return flag("LOOPWALK_STUDIO", default=True)


def sharing_is_on() -> bool:
    return studio_is_on() and flag("LOOPWALK_SHARING", default=True)


def most_shares() -> int:
    typed = os.environ.get("LOOPWALK_MAX_SHARES", "").strip() or "400000"
    if not typed.isdecimal():
        raise ImproperlyConfigured(f"LOOPWALK_MAX_SHARES needs a whole number, not {typed!r}")
    return int(typed)
