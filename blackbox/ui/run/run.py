"""One run from the page. It loads, plays and reports as `blackbox run` does, on the kept server."""

import threading
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from blackbox import events
from blackbox.diagnostics import Diagnostic
from blackbox.errors import BlackboxError, ExitCode, InvalidInput
from blackbox.report.recorder import Recorder
from blackbox.results import Outcome, RunResult, ScenarioKey, ScenarioResult
from blackbox.runner.debugger import Debugger
from blackbox.runner.kept.identity import homes_of
from blackbox.runner.kept.projects import KeptProjects
from blackbox.runner.project import Project
from blackbox.runner.scheduler import RunOptions, Scheduler
from blackbox.runner.selection import Selection, select
from blackbox.runner.watching.left_out import note_still_failing
from blackbox.scenario.run_defaults import Defaults
from blackbox.trace import TraceMode
from blackbox.ui.run.history import Record
from blackbox.ui.run.making_room import RoomMaker

_PAUSED = Diagnostic(
    "This run was paused in the debugger, while the server went on",
    hint="Run the scenario again without a pause before you rely on its result.",
)


@dataclass(frozen=True, slots=True)
class Request:
    paths: Sequence[Path]
    only: Collection[ScenarioKey] | None = None
    debugger: Debugger | None = None
    builds: bool = True  # Whether `before_start` runs even if an earlier run has built.
    still_failing: Sequence[ScenarioKey] = ()  # Scenarios that a run after a change leaves out.
    is_replay: bool = False  # Whether it confirms a recording that has just been saved.


class Run:
    def __init__(self, request: Request, on_change: Callable[[], None]) -> None:
        self.request = request
        self.loaded = time.monotonic()
        self.records: list[Record] = []
        self.result: RunResult | None = None  # It is set once the run has ended with one.
        self.problems: list[Diagnostic] = []  # Why the run or its reports could not be made.
        self.progress = ""
        self.is_stopping = False
        self.ended = threading.Event()
        self._on_change = on_change
        self._by_result: dict[int, Record] = {}
        self._scheduler: Scheduler | None = None

    @property
    def status(self) -> str:
        """It is "passed" only if something was played, undisturbed, and `blackbox run` would exit with 0."""
        if not self.ended.is_set():
            return "running"
        if not self.result or self.problems:
            return "error"
        if self.result.exit_code is ExitCode.INTERRUPTED:
            return "stopped"
        if self.result.exit_code is not ExitCode.PASSED:
            return "failed"
        if not self.result.count(Outcome.PASSED):
            return "skipped"
        return "debugged" if any(record.was_paused for record in self.records) else "passed"

    def _record_of(self, result: ScenarioResult) -> Record:
        return self._by_result[id(result)]

    def stop(self) -> None:
        self.is_stopping = True
        if scheduler := self._scheduler:
            scheduler.interrupt()

    def play(self, projects: KeptProjects, report_dir: Path, room: RoomMaker) -> None:
        try:
            with Recorder(report_dir) as recorder, projects.for_run(self._listen) as project:
                recorder.withdraw_earlier()
                self._play(projects, project, report_dir, recorder, room)
        except BlackboxError as error:
            self.problems = error.diagnostics
        finally:
            for record in self.records:
                record.is_finished = True

    def _play(
        self,
        projects: KeptProjects,
        project: Project,
        report_dir: Path,
        recorder: Recorder,
        room: RoomMaker,
    ) -> None:
        request, config, targets = self.request, projects.loading.config, projects.targets
        suite = project.load(request.paths)
        suite = replace(suite, scenarios=select(suite.scenarios, Selection(only=request.only)))
        targets.expect(homes_of(suite.scenarios, config))
        targets.builds |= request.builds
        defaults = Defaults(config, request.paths)
        options = RunOptions(
            report_dir,
            defaults.retries,
            workers=defaults.workers,
            trace=TraceMode.ON,
            debugger=request.debugger,
        )
        scheduler = self._scheduler = project.scheduler(options, recorder)
        jobs = scheduler.add(suite)
        projects.current.secrets.update(project.secrets)  # The page shows a paused scenario's players.
        with suppress(InvalidInput):  # With --config, the working folder's own config may be invalid.
            scheduler.result.default_report_dir = Defaults().report_dir
        note_still_failing(scheduler.result, request.still_failing)
        recorder.begin(scheduler.result)
        self._by_result = {id(job.result): Record(job.result, job.scenario, self.loaded) for job in jobs}
        self.records = list(self._by_result.values())
        self._on_change()
        if self.is_stopping:
            scheduler.interrupt()
        with room.for_run(suite.scenarios, is_replay=request.is_replay):
            self.result = scheduler.play(jobs)
            for job in jobs:
                self._record_of(job.result).server_files = targets.started_from(job.scenario.target)
            if any(record.was_paused for record in self.records):
                self.result.warnings.append(_PAUSED)
            recorder.finish(self.result)

    def _listen(self, event: events.Event) -> None:
        """A step is copied, because the engine goes on writing unmasked text to it until its next event."""
        match event:
            case events.Progressed():
                self.progress = event.message
            case events.ScenarioStarted():
                record, self.progress = self._record_of(event.scenario), ""
                record.attempt, record.steps = event.attempt, {}
            case events.StepStarted() | events.StepProgressed() | events.StepFinished():
                self._record_of(event.scenario).steps[id(event.step)] = replace(event.step)
            case events.ScenarioFinished():
                self._record_of(event.scenario).is_finished = True
        self._on_change()
