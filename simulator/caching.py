"""Caches that are bounded by weight as well as by number, for whatever strangers can fill.

A draft is a new scenario at every pause in typing, and a log may be far larger than any shipped
run. A weight is roughly the bytes that an entry keeps alive, its arguments included.
"""

import threading
from collections.abc import Callable
from functools import cache, wraps
from operator import itemgetter
from typing import Any, ParamSpec, TypeVar, cast

import cachetools

P = ParamSpec("P")
R = TypeVar("R")

BUDGET = 100_000_000
"""The most that one cache holds, unless a single entry is heavier."""
TEXT_BUDGET = 16_000_000
"""The same for each cache of `cached_by_text`."""

_caches: list[tuple[Callable[[], int], Callable[[], None]]] = []
"""For each cache, a function that gives its weight and one that empties it."""


def cached(entries: int, weigh: Callable[..., int]) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Drops the least recently used first. `weigh` is given the result, then the arguments."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        store: cachetools.LRUCache[Any, tuple[R, int]] = cachetools.LRUCache(BUDGET, itemgetter(1))

        @cachetools.cached(store, lock=threading.RLock(), info=True)
        def weighed(*args: Any, **kwargs: Any) -> tuple[R, int]:
            result = function(*args, **kwargs)
            weight = weigh(result, *args, **kwargs)
            # The floor bounds the number of entries. The ceiling lets a giant stay, alone.
            return result, min(max(weight, int(store.maxsize) // entries), int(store.maxsize))

        @wraps(function)
        def look_up(*args: P.args, **kwargs: P.kwargs) -> R:
            return weighed(*args, **kwargs)[0]

        vars(look_up).update(cache_clear=weighed.cache_clear, cache_info=weighed.cache_info)
        _caches.append((lambda: int(store.currsize), weighed.cache_clear))
        return look_up

    return decorate


def cached_by_text(characters: Callable[..., int]) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """For a function of short texts that is called at every step of a run.

    A hit runs no Python and takes no lock. In return, a full cache starts again from empty.
    `characters` is given the arguments.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        lock, total = threading.RLock(), 0

        @cache
        @wraps(function)
        def look_up(*args: Any, **kwargs: Any) -> R:
            nonlocal total
            result = function(*args, **kwargs)
            weight = 500 + 2 * characters(*args, **kwargs)
            with lock:
                if total + weight > TEXT_BUDGET:
                    empty()
                total += weight
            return result

        def empty() -> None:
            nonlocal total
            with lock:
                look_up.cache_clear()
                total = 0

        _caches.append((lambda: total, empty))
        return cast(Callable[P, R], look_up)

    return decorate


def make_room(weight: int) -> None:
    """Empty each cache that could not take this much more within BUDGET."""
    for total, empty in _caches:
        if total() + weight > BUDGET:
            empty()


def empty_caches() -> None:
    """Let go of everything, so that nothing of a forgotten log stays in memory."""
    make_room(BUDGET + 1)
