"""How many runs one address may open, and whose they are."""

from catalog.core.errors import Refusal
from catalog.core.fair_shares import network_of
from catalog.core.rate_limits import Limit
from catalog.workshop import options
from simulator.providers.incoming import RequestRefused

OPENINGS = Limit("runs were opened from here", options.RUNS_A_MINUTE, 60)


def count_opening(address: str | None, source: str, runs: int) -> str:
    """Gives their owner. Each source counts apart, so a script cannot starve the exercises."""
    owner = f"{network_of(address)}/{source}"
    try:
        OPENINGS.charge(owner, runs)
    except Refusal as refusal:
        text = f"{refusal} (Retry-After: {refusal.retry_after})"
        raise RequestRefused(429, "too_many_runs", text) from None
    return owner
