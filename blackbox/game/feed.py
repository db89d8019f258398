"""Lines in the order that they arrived, and which of them are still fresh."""

import threading
from collections.abc import Callable

from blackbox.errors import StepFailed
from blackbox.game.model import Line
from blackbox.game.player import HISTORY_PAGE, Player

# The lines since the last call, and whether some that came before them were missed.
Source = Callable[[], tuple[list[Line], bool]]


class Feed:
    """Everything that a source has given since the scenario began. A line is known by its index."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._lock = threading.Lock()
        self._last_gap = -1
        self.lines: list[Line] = []
        self.mark = 0
        self.joined = 0
        self.used: set[int] = set()
        self.clicked: set[int] = set()
        source()  # What is there already belongs to an earlier scenario.

    def poll(self) -> None:
        with self._lock:
            lines, missed_some = self._source()
            if missed_some:
                self._last_gap = len(self.lines)
            self.lines += lines

    def move_mark(self) -> None:
        self.poll()
        self.mark = len(self.lines)

    def note_join(self) -> None:
        self.poll()
        self.joined = len(self.lines)

    def since(self, start: int, channel: str) -> dict[int, Line]:
        if self._last_gap >= start:
            raise StepFailed(
                "Lines were missed: more arrived between two looks than the client's history shows",
                seen=f"{HISTORY_PAGE} or more new lines at once, chat and action bar together",
                hint="Make the plugin send fewer lines, or check for them straight after the action.",
            )
        return {i: line for i, line in enumerate(self.lines[start:], start) if line.channel == channel}


class History:
    """Follows a client's history by its own timestamps: entries have no ids, and its clock is not ours."""

    def __init__(self, player: Player, action: str) -> None:
        self._player = player
        self._action = action
        self._newest: list[Line] = []  # Those seen so far that share the newest timestamp.

    def __call__(self) -> tuple[list[Line], bool]:
        since = self._newest[-1].timestamp if self._newest else None
        page = self._player.history(self._action, since)
        known = self._overlap(page)
        if page:
            self._newest = [line for line in page if line.timestamp == page[-1].timestamp]
        return page[known:], len(page) >= HISTORY_PAGE and known == 0

    def _overlap(self, page: list[Line]) -> int:
        """How many of the page's first lines were seen before. A full page may have lost its start."""
        for length in range(min(len(self._newest), len(page)), 0, -1):
            if self._newest[-length:] == page[:length]:
                return length
        return 0
