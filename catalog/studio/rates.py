"""How much work one address may ask of the studio."""

from django.http import HttpRequest

from catalog.core.fair_shares import network_of
from catalog.core.rate_limits import Limit
from catalog.studio import options
from catalog.studio.errors import StudioError
from simulator.metering.figures import counted

CHECKS = Limit(options.CHECKS_A_MINUTE, 60)
SHARES = Limit(options.SHARES_AN_HOUR, 3600)
LOGS = Limit(options.LOGS_AN_HOUR, 3600)


def network(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR"))


def count(request: HttpRequest, limit: Limit, what: str, size: int = 0) -> None:
    """`size` is the bytes that it would store."""
    if wait := limit.charge(network(request), 1 + size // options.BYTES_A_COUNT):
        raise StudioError(f"{what} from here. Try again in {counted(wait, 'second')}.", 429, wait)
