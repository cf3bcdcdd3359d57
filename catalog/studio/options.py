"""What an operator can set, and the studio's limits. The manual states them."""

import os

from django.core.exceptions import ImproperlyConfigured

from catalog.config.environment import flag

MAX_BYTES = 200_000
MAX_RUNS = 20
MAX_EVENTS = 3000
MAX_CHARACTERS = 1_000_000
"""In the file with its aliases expanded, and again in all the events of its runs."""
CPU_SECONDS = 10
MEMORY_BYTES = 1 << 30

DRAFTS_KEPT = 200
DRAFT_SECONDS = 3600
CHECKS_A_MINUTE = 300
SHARES_AN_HOUR = 30

LOGS_AN_HOUR = 600
LOGS_HELD = 200
LOG_SECONDS = 3600
LOG_CPU_SECONDS = 40
"""To read one, within MEMORY_BYTES."""
LOG_MEMORY_BYTES = 500_000_000
MAX_SHARED_LOG_BYTES = 5_000_000
LOG_DRAFT_BYTES = 180_000
"""A log's scenario, as the studio opens it: the rest of MAX_BYTES is left for narration."""


def studio_is_on() -> bool:
    return flag("LOOPWALK_STUDIO", default=True)


def sharing_is_on() -> bool:
    return studio_is_on() and flag("LOOPWALK_SHARING", default=True)


def most_shares() -> int:
    typed = os.environ.get("LOOPWALK_MAX_SHARES", "").strip() or "2000"
    if not typed.isdecimal():
        raise ImproperlyConfigured(f"LOOPWALK_MAX_SHARES needs a whole number, not {typed!r}")
    return int(typed)
