"""A scenario's files line by line, with what became of each step, and the steps to pause before."""

import difflib
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from blackbox.results import Outcome, StepResult
from blackbox.runner.step_tree import top_steps, walk
from blackbox.scenario.model import Scenario
from blackbox.secrets import Secrets
from blackbox.ui.run.listing import sources_of

Place = tuple[str, int]  # A file as messages name it, and a line from 1.

_MOST_LINES = 3000
_LONGEST_LINE = 400
# A line with several results, as in a `repeat`, shows the first of these that it has.
_ORDER = ("running", Outcome.ERROR, Outcome.FAILED, Outcome.PASSED, Outcome.SKIPPED, Outcome.NOT_RUN)


@dataclass(frozen=True, slots=True)
class SourceLine:
    number: int
    text: str
    is_step: bool = False
    status: str = ""
    seconds: float | None = None
    times: int = 0
    progress: str = ""


@dataclass(frozen=True, slots=True)
class Section:
    file: str
    lines: list[SourceLine]
    left_out: int = 0


def step_places(scenario: Scenario) -> set[Place]:
    return {(step.position.file, step.position.line) for step in walk(top_steps(scenario))}


def sections_of(
    scenario: Scenario, played: Sequence[StepResult], secrets: Secrets, *, is_running: bool
) -> list[Section]:
    places = step_places(scenario)
    # A config may hold passwords, so only its steps are shown.
    configs = {step.position.file for step in (*scenario.config_setup, *scenario.config_teardown)}
    results: dict[Place, list[StepResult]] = {}
    for step in played:
        results.setdefault((step.position.file, step.position.line), []).append(step)
    sections = []
    for source in sources_of(scenario):
        texts = source.lines[:-1] if not source.lines[-1] else source.lines
        lines = [
            _line(number, secrets.mask(text), results.get(place, ()), place in places, is_running)
            for number, text in enumerate(texts[:_MOST_LINES], 1)
            if (place := (source.file, number)) in places or source.file not in configs
        ]
        sections.append(Section(source.file, lines, max(0, len(texts) - _MOST_LINES)))
    return sections


def _line(number: int, text: str, steps: Sequence[StepResult], is_step: bool, is_running: bool) -> SourceLine:
    text = text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + "…"
    if not steps:
        return SourceLine(number, text, is_step)
    depth = min(step.depth for step in steps)
    steps = [step for step in steps if step.depth == depth]
    statuses = [
        "running" if is_running and step.outcome is Outcome.NOT_RUN else step.outcome for step in steps
    ]
    # Inside `eventually`, a try that failed has no say once a later one has passed.
    status = statuses[-1] if depth and statuses[-1] is Outcome.PASSED else min(statuses, key=_ORDER.index)
    is_timed = status in (Outcome.PASSED, Outcome.FAILED, Outcome.ERROR)
    seconds = sum(step.seconds for step in steps) if is_timed else None
    return SourceLine(number, text, is_step, str(status), seconds, len(steps), steps[-1].progress)


class Breakpoints:
    """Each one stays with its step when lines are added or removed above it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._files: dict[str, tuple[Sequence[str], set[int]]] = {}  # A file's text, and the lines in it.

    def toggle(self, scenario: Scenario, place: Place) -> None:
        file, line = place
        text = next(source.lines for source in sources_of(scenario) if source.file == file)
        with self._lock:
            self._files[file] = text, set(self._lines_in(file, text)) ^ {line}

    def of(self, scenario: Scenario) -> set[Place]:
        with self._lock:
            sources = [source for source in sources_of(scenario) if source.file in self._files]
            places = {(each.file, line) for each in sources for line in self._lines_in(each.file, each.lines)}
        return places & step_places(scenario)

    def _lines_in(self, file: str, text: Sequence[str]) -> Iterable[int]:
        old, lines = self._files.get(file, (text, set()))
        if old == text or not lines:
            return lines
        return [
            line - old_start + start
            for _, old_start, old_end, start, end in difflib.SequenceMatcher(None, old, text).get_opcodes()
            for line in lines
            if old_start < line <= old_end and line - old_start + start <= end
        ]
