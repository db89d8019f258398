"""The server's log for a player who stays, and may not look at it for hours."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from blackbox.game.feed import Feed
from blackbox.game.model import Line
from blackbox.launch.server_log import LogLine, ServerLog

_MOST_UNREAD = 5000


@contextmanager
def following(log: ServerLog | None) -> Iterator[Feed | None]:
    if log is None:
        yield None
        return
    lock = threading.Lock()
    unread: deque[Line] = deque(maxlen=_MOST_UNREAD)

    def hear(line: LogLine) -> None:
        with lock:
            unread.append(Line("log", line.message))

    def new_lines() -> tuple[list[Line], bool]:
        log.catch_up()
        with lock:
            lines = list(unread)
            unread.clear()
        return lines, len(lines) == _MOST_UNREAD

    with log.listening(hear):
        yield Feed(new_lines)
