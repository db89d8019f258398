"""Let a client's cancellation of one call end what that call is playing."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from blackbox.errors import Interrupted


class Cancellation:
    """The thread of the protocol calls `cancel`, and that of the tool `ending_with`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.is_cancelled = False
        self._end: Callable[[], None] | None = None

    def cancel(self) -> None:
        with self._lock:
            self.is_cancelled = True
            if self._end:
                self._end()

    def raise_if_cancelled(self) -> None:
        if self.is_cancelled:
            raise Interrupted("The call was cancelled")

    @contextmanager
    def ending_with(self, end: Callable[[], None]) -> Iterator[None]:
        """Call `end` if the call has been cancelled, or is cancelled within the block. It must not block."""
        with self._lock:
            self._end = end
            if self.is_cancelled:
                end()
        try:
            yield
        finally:
            with self._lock:
                self._end = None
