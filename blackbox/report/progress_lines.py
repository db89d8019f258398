"""The progress of long steps as a terminal or a log shows it."""

import time
from collections.abc import Callable

from blackbox import events
from blackbox.report import wording
from blackbox.report.terminal import Terminal
from blackbox.results import StepResult
from blackbox.text import columns

FIRST_LINE_SECONDS = 10.0
LINE_SECONDS = 30.0


class LogPace:
    """Picks the few reports of progress for which a log has room. Each step has its own turn."""

    def __init__(self, gap: float = LINE_SECONDS, clock: Callable[[], float] = time.monotonic) -> None:
        self._gap, self._clock = gap, clock
        self._due: dict[int, tuple[StepResult, float]] = {}  # The step is kept, so that its id stays its own.

    def is_due(self, step: StepResult) -> bool:
        now = self._clock()
        self._due = {key: entry for key, entry in self._due.items() if not entry[0].seconds}
        if now < self._due.setdefault(id(step), (step, now + FIRST_LINE_SECONDS))[1]:
            return False
        self._due[id(step)] = step, now + self._gap
        return True


class ProgressLines:
    """A terminal gets one line that is rewritten, and a log gets a line now and then."""

    def __init__(self, terminal: Terminal, pace: LogPace | None = None) -> None:
        self._terminal = terminal
        self._pace = pace or LogPace()

    def __call__(self, event: events.Event) -> None:
        """The listener of a command that prints nothing else about its steps."""
        if isinstance(event, events.StepProgressed):
            self.show(wording.one_line(event.step.title), event)
        elif isinstance(event, events.StepFinished):
            self._terminal.clear_status()

    def show(self, label: str, event: events.StepProgressed) -> None:
        note = f"  ({wording.one_line(event.text)})"
        if self._terminal.live:
            self._terminal.status(self._terminal.fitted(label, beside=columns(note)) + note)
        elif self._pace.is_due(event.step):
            self._terminal.line((label + note, "dim"))
