"""The steps of one attempt as the terminal shows them, while they play."""

import json
from collections import Counter
from textwrap import indent

from blackbox import events
from blackbox.diagnostics import Position
from blackbox.report import wording
from blackbox.report.progress_lines import ProgressLines
from blackbox.report.terminal import OUTCOME_STYLES, Terminal
from blackbox.results import Outcome, Phase, StepResult

# The positions of the enclosing blocks and then of the step. This tells two uses of one include apart.
_CallPath = tuple[Position, ...]


class StepLines:
    """Prints a line for each step.

    Unless it is verbose, a step inside `repeat` is shown only the first time and whenever it goes wrong.
    """

    def __init__(self, terminal: Terminal, verbose: bool) -> None:
        self._terminal = terminal
        self._verbose = verbose
        self._progress = ProgressLines(terminal)
        self._running: StepResult | None = None
        self._call_path: _CallPath = ()
        self._loop: StepResult | None = None  # The outermost `repeat` that is playing.
        self._plays: Counter[_CallPath] = Counter()
        self._hidden = 0

    def started(self, step: StepResult) -> None:
        # A block ends after the steps inside it, so it needs a heading before them.
        if self._running and self._running.depth < step.depth and not self._plays[self._call_path]:
            self._terminal.line((f"  ...   {self._fitted_label(self._running)}", "dim"))
        self._running, self._call_path = step, self._call_path_to(step)
        if step.verb == "repeat" and not (self._loop or self._verbose):
            self._loop = step
        if self._terminal.live:
            self._terminal.status(f"  ...   {_label(step)}")

    def progressed(self, event: events.StepProgressed) -> None:
        self._progress.show(f"  ...   {_label(event.step)}", event)

    def finished(self, step: StepResult) -> None:
        self._running, note = None, ""
        if step is self._loop:
            note = f"  ({self._hidden} more passed)" if self._hidden else ""
            self._loop, self._hidden = None, 0
            self._plays.clear()
        elif self._loop:
            call_path = self._call_path_to(step)
            repetition = self._plays[call_path[: self._loop.depth + 2]] + 1
            self._plays[call_path] += 1
            if step.outcome not in (Outcome.PASSED, Outcome.SKIPPED):
                note = f"  (repetition {repetition})"
            elif self._plays[call_path] > 1:
                self._hidden += step.outcome is Outcome.PASSED
                return
        self._show(step, note)

    def _call_path_to(self, step: StepResult) -> _CallPath:
        return (*self._call_path[: step.depth], step.position)

    def _show(self, step: StepResult, note: str) -> None:
        word = "ok" if step.outcome is Outcome.PASSED else wording.STATUS_WORDS[step.outcome]
        status, tail = f"  {word:<5} ", f"  {wording.duration(step.seconds)}{note}"
        label = self._fitted_label(step, beside=len(status) + len(tail))
        tail += f"  ({wording.one_line(step.progress)})" if step.progress else ""
        self._terminal.line((status, OUTCOME_STYLES[step.outcome]), label, (tail, "dim"))
        if self._verbose:
            for exchange in step.exchanges:
                times = f" ({exchange.times} times)" if exchange.times > 1 else ""
                params = json.dumps(exchange.params, ensure_ascii=False)
                self._terminal.line((f"          > {exchange.action} {params}{times}", "dim"))
                self._terminal.line((indent(exchange.reply, "          < "), "dim"))

    def _fitted_label(self, step: StepResult, beside: int = len("  ...   ")) -> str:
        return _label(step) if self._verbose else self._terminal.fitted(_label(step), beside)


def _label(step: StepResult) -> str:
    phase = "" if step.phase == Phase.STEPS else f"[{step.phase}] "
    player = f"{step.player}: " if step.player else ""
    return f"{'  ' * step.depth}{phase}{player}{wording.one_line(step.title)}"
