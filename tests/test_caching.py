import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from simulator.caching import BUDGET, TEXT_BUDGET, cached, cached_by_text, empty_caches


class Thing:
    pass


def alive(references):
    gc.collect()
    return [number for number, each in enumerate(references) if each()]


@pytest.mark.parametrize(
    ("weight", "kept"), [(1, [5, 6, 7, 8, 9]), (BUDGET // 2, [8, 9]), (BUDGET * 3, [9])]
)
def test_the_newest_entries_stay_while_they_fit(weight, kept):
    make = cached(5, lambda *_: weight)(lambda number: Thing())
    made = [weakref.ref(make(number)) for number in range(10)]
    assert alive(made) == kept
    assert make(9) is made[9]()


def test_a_full_cache_of_texts_starts_again():
    make = cached_by_text(lambda _: TEXT_BUDGET // 7)(lambda number: Thing())
    made = [weakref.ref(make(number)) for number in range(5)]
    assert alive(made) == [3, 4]
    assert make(4) is made[4]()


@pytest.mark.parametrize("cache", [cached(5, lambda *_: 1), cached_by_text(lambda _: 1)])
def test_emptying_lets_go_of_arguments_and_results(cache):
    make, key = cache(lambda _: Thing()), Thing()
    made = [weakref.ref(key), weakref.ref(make(key))]
    del key
    assert alive(made) == [0, 1]
    empty_caches()
    assert alive(made) == []


@pytest.mark.parametrize(
    "cache", [cached(3, lambda *_: 1), cached_by_text(lambda _: TEXT_BUDGET // 7)]
)
def test_threads_share_a_cache_that_keeps_filling(cache):
    double, numbers = cache(lambda number: 2 * number), [n % 11 for n in range(3000)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(double, numbers)) == [2 * number for number in numbers]
