"""How many runs one address may open, and whose they are."""

from catalog.core.fair_shares import network_of
from catalog.core.rate_limits import Limit
from catalog.workshop import options
from simulator.programs.conversation import RequestRefused

OPENINGS = Limit(options.RUNS_A_MINUTE, 60)


def count_opening(address: str | None, source: str, runs: int) -> str:
    """Gives their owner. Each source counts apart, so a script cannot starve the exercises."""
    owner = f"{network_of(address)}/{source}"
    if OPENINGS.charge(owner, runs):
        text = "Too many runs were opened from here. Try again in a second (Retry-After: 1)."
        raise RequestRefused(429, "too_many_runs", text)
    return owner
