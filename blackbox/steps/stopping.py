"""What may end the step of this thread from inside a wait, and the short time that it has to tidy up."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from blackbox.errors import Interrupted

TIDYING_SECONDS = 2.0

# Each thread has its own, since the steps of `together` share a session.
_check: ContextVar[Callable[[], None]] = ContextVar("check", default=lambda: None)
_tidying_until: ContextVar[float] = ContextVar("tidying_until", default=float("-inf"))


class CutShort(Interrupted):
    """The step must end, but the run goes on. It is no StepFailed, which a skill would try to get round."""


@contextmanager
def checking(check: Callable[[], None]) -> Iterator[None]:
    """Call `check`, which may raise CutShort, at each of this thread's waits."""
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)


def check_step() -> None:
    _check.get()()


@contextmanager
def tidying_up() -> Iterator[None]:
    """Let a step that was stopped wait for a moment more, as it must to take its items back."""
    token = _tidying_until.set(time.monotonic() + TIDYING_SECONDS)
    try:
        yield
    finally:
        _tidying_until.reset(token)


def is_tidying_up() -> bool:
    return time.monotonic() < _tidying_until.get()
