"""Figures as people read them. Nothing is rounded anywhere else."""

from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache


def _rounded(value: Decimal, places: int) -> str:
    scaled = (value * 10**places).to_integral_value(ROUND_HALF_UP)
    return f"{scaled.scaleb(-places):,.{places}f}"


@lru_cache(maxsize=1024)
def duration(ms: int) -> str:
    """For meters: always one decimal under a minute, so that the digits hold still."""
    return _in_units(_as_shown(ms))


def duration_between(one_ms: int, other_ms: int) -> str:
    """The gap between two durations as they are shown, which a reader can check."""
    return _in_units(abs(_as_shown(one_ms) - _as_shown(other_ms)))


def _as_shown(ms: int) -> int:
    """To a tenth of a second, then to a second, and from an hour on to a minute."""
    unit = 100 if ms < 59_950 else 1000 if ms < 3_599_500 else 60_000
    return (ms + unit // 2) // unit * unit


def _in_units(ms: int) -> str:
    if ms < 60_000:
        return f"{_rounded(Decimal(ms) / 1000, 1)} s"
    hours, rest = divmod(ms, 3_600_000)
    minutes, rest = divmod(rest, 60_000)
    parts = ((hours, "h"), (minutes, "min"), (Decimal(rest) / 1000, "s"))
    return " ".join(f"{amount:,} {unit}" for amount, unit in parts if amount)


def exact_duration(ms: int) -> str:
    """In the largest unit that loses nothing."""
    for unit, size in (("h", 3_600_000), ("min", 60_000)):
        if ms >= 2 * size and ms % size == 0:
            return f"{ms // size:,} {unit}"
    return f"{ms} ms" if 0 < ms < 1000 else f"{plain(Decimal(ms) / 1000)} s"


@lru_cache(maxsize=1024)
def dollars(cost: Decimal, least: int = 4) -> str:
    """Four places for cents, two for dollars, and more where less would show a cost as free."""
    if cost.is_nan():
        return "unknown"
    places = 2 if cost >= 1 else least if cost == 0 else max(least, 1 - cost.adjusted())
    return f"${_rounded(cost, places)}"


def per_thousand(cost: Decimal) -> str:
    """What 1,000 runs of that cost come to: few enough zeros to compare at a glance."""
    return dollars(cost * 1000, 2)


def dollars_between(one: Decimal, other: Decimal, show: Callable[[Decimal], str] = dollars) -> str:
    """The gap between two costs as they are shown, to the places of the finer one."""
    if one.is_nan() or other.is_nan():
        return "unknown"
    first, second = (Decimal(show(cost)[1:].replace(",", "")) for cost in (one, other))
    return f"${abs(first - second):,f}"


def rough_dollars(cost: Decimal, digits: int = 2) -> str:
    """For a projection, which deserves only that many significant digits."""
    if cost.is_nan():
        return "unknown"
    if not cost:
        return "$0"
    rounded = Context(digits, ROUND_HALF_UP).plus(cost)
    places = digits - 1 - rounded.adjusted()
    return f"${rounded:,.{max(places, 2) if places > 0 else 0}f}"


def plain(number: Decimal) -> str:
    """Every digit, no exponent and no trailing zeros."""
    text = f"{number:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ratio(times: Decimal) -> str:
    return _rounded(times, 0 if times >= 10 else 1 if times >= 1 else 2)


def percent(share: float) -> str:
    """One decimal, and never 0% or 100% for a share that is not quite that."""
    if share in (0, 1):
        return f"{share:.0%}"
    return f"{min(max(share, 0.001), 0.999):.1%}"
