"""How far a long step has come, as one line of text that is passed on a few times a second at most."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LEAST_GAP_SECONDS = 0.5


class StepProgress:
    """The line has one part for each task that is under way, the outermost first."""

    def __init__(self, publish: Callable[[str], None] = lambda _: None) -> None:
        self._publish = publish
        self._parts = [""]
        self.text = ""
        self._published, self._published_at = "", float("-inf")
        self._timer: threading.Timer | None = None
        self._is_closed = False
        self._lock = threading.RLock()

    def set(self, text: str) -> None:
        self._change(text, least_wait=0)

    def _change(self, text: str, least_wait: float) -> None:
        with self._lock:
            self._parts[-1] = text
            self.text = ", ".join(filter(None, self._parts))
            wait = max(least_wait, self._published_at + LEAST_GAP_SECONDS - time.monotonic())
            if self._timer or self.text == self._published:
                return
            if wait <= 0:
                self._publish_latest()
            else:  # The step may now be silent for minutes, so a text that came too soon is sent later.
                self._timer = threading.Timer(wait, self._publish_latest)
                self._timer.daemon = True
                self._timer.start()

    @contextmanager
    def within(self, text: str | None) -> Iterator[None]:
        """An error leaves the whole line as it is, because that says where the step was.

        The shorter line between two inner texts is held back, since a log might show nothing else.
        """
        if text is not None:
            self._change(text, LEAST_GAP_SECONDS)
        self._parts.append("")
        try:
            yield
        finally:
            self._parts.pop()
        self._change(self._parts[-1], LEAST_GAP_SECONDS)

    def close(self) -> None:
        """Nothing is published once this has returned."""
        with self._lock:
            self._is_closed = True
            if self._timer:
                self._timer.cancel()

    def _publish_latest(self) -> None:
        with self._lock:
            self._timer = None
            if not self._is_closed and self.text not in ("", self._published):
                self._published, self._published_at = self.text, time.monotonic()
                self._publish(self._published)
