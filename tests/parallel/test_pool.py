"""Who gets which client, and when."""

import threading
from contextlib import ExitStack

import pytest

from blackbox.runner.pool import Pool
from tests.launch.waiting import until


class Taker:
    """Joins the line, and keeps what it gets until it is told to give it back."""

    def __init__(self, pool, named=(), others=0):
        self.got = None
        self._done = threading.Event()
        waiting = pool.waiting
        self._thread = threading.Thread(target=self._hold, args=(pool, named, others), daemon=True)
        self._thread.start()
        until(lambda: self.got or pool.waiting > waiting)

    def _hold(self, pool, named, others):
        with pool.take(named, others) as spares:
            self.got = [*named, *spares]
            self._done.wait()

    def give_back(self):
        self._done.set()
        self._thread.join()


def test_one_that_needs_two_is_not_overtaken_by_those_that_need_one():
    pool = Pool("ab")
    first = Taker(pool, others=1)
    assert until(lambda: first.got) == ["a"]
    pair, late = Taker(pool, others=2), Taker(pool, others=1)
    first.give_back()
    assert until(lambda: pair.got) == ["a", "b"]
    assert late.got is None
    pair.give_back()
    assert until(lambda: late.got) == ["a"]
    late.give_back()


def test_waiting_for_a_name_holds_up_nobody_else():
    pool = Pool("ab")
    with ExitStack() as holding:
        holding.enter_context(pool.take(["a"]))
        namesake, other = Taker(pool, ["a"]), Taker(pool, others=1)
        assert until(lambda: other.got) == ["b"]
        assert namesake.got is None
    assert until(lambda: namesake.got) == ["a"]
    namesake.give_back()
    other.give_back()


def test_an_error_gives_everything_back():
    pool = Pool("ab")
    with pytest.raises(KeyError), pool.take(["b"], 1):
        raise KeyError
    taker = Taker(pool, others=2)
    assert until(lambda: taker.got) == ["a", "b"]
    taker.give_back()
