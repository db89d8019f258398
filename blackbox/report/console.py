"""Printing the progress and the summary of a run, and errors, to the terminal."""

import sys
from pathlib import Path

from blackbox import events
from blackbox.diagnostics import Diagnostic
from blackbox.errors import BlackboxError, ExitCode, FailureKind
from blackbox.files import shown_path
from blackbox.report import causes, github, wording
from blackbox.report.addresses import scenario_addresses
from blackbox.report.commands import Commands
from blackbox.report.folder import PAGE
from blackbox.report.progress_lines import ProgressLines
from blackbox.report.step_lines import StepLines
from blackbox.report.terminal import OUTCOME_STYLES, Style, Terminal
from blackbox.report.version_table import VersionTable, version_table
from blackbox.results import Outcome, RunResult, ScenarioResult
from blackbox.visual.baselines import without_version

_MOST_LISTED = 20
_INDENT = " " * 6


def echo(text: str, *, error: bool = False) -> None:
    """Print any text safely. § codes are kept, because the text may be data or a line of the user's file."""
    Terminal(sys.stderr if error else sys.stdout).line(text)


def show_error(error: BlackboxError) -> None:
    echo("\n\n".join(diagnostic.render() for diagnostic in error.diagnostics), error=True)
    if len(error.diagnostics) > 1:
        echo(f"\n{len(error.diagnostics)} errors.", error=True)
    github.annotate("error", error.diagnostics)


def _precedes_a_join(event: events.Event) -> bool:
    if isinstance(event, events.StepStarted):
        return event.step.verb == "join"
    is_skipped = isinstance(event, events.ScenarioFinished) and not event.scenario.attempts
    return is_skipped or isinstance(event, events.ScenarioStarted)


def _parallel_label(event: events.StepStarted | events.StepProgressed) -> str:
    return f"...   {wording.one_line(event.scenario.name)}: {wording.one_line(event.step.title)}"


def _status(scenario: ScenarioResult | None, width: int) -> tuple[str, Style]:
    if scenario is None:
        return "-".ljust(width), "dim"
    style: Style = "yellow" if scenario.flaky else OUTCOME_STYLES[scenario.outcome]
    return f"{wording.status_word(scenario)} ".ljust(width), style


class ConsoleReporter:
    """A listener that prints a line for each step, or with several workers a line for each scenario.

    `verbose` adds each request and its reply, and the steps of parallel scenarios once they end.
    """

    def __init__(self, report_dir: Path, verbose: bool = False) -> None:
        self._report_dir = report_dir
        self._commands = Commands(report_dir)
        self._verbose = verbose
        self._terminal = Terminal(sys.stdout)
        self._parallel = False
        self._warnings_shown = 0
        self._doubts_shown: set[Diagnostic] = set()
        self._steps = StepLines(self._terminal, verbose)
        self._progress = ProgressLines(self._terminal)
        self._run: RunResult | None = None
        self._target_shown = ""
        self._held: list[events.Event] = []

    def __call__(self, event: events.Event) -> None:
        """Print an event. Output is held back until the first join, because line 1 names the version."""
        if isinstance(event, events.Progressed):
            self._show(event)
        elif (isinstance(event, events.RunStarted) and event.awaits_version) or (
            self._held and _precedes_a_join(event)
        ):
            self._held.append(event)
        else:
            held, self._held = self._held, []
            for each in (*held, event):
                self._show(each)

    def _show(self, event: events.Event) -> None:
        if isinstance(event, events.RunStarted | events.RunFinished):
            self._commands = Commands(self._report_dir, event.run.default_report_dir)
        match event:
            case events.StepStarted() if self._parallel:
                self._terminal.status(_parallel_label(event))
            case events.StepProgressed() if self._parallel:
                self._progress.show(_parallel_label(event), event)
            case events.StepProgressed():
                self._steps.progressed(event)
            case events.StepStarted():
                self._steps.started(event.step)
            case events.StepFinished() if not self._parallel:
                self._steps.finished(event.step)
            case events.ScenarioStarted() if not self._parallel:
                self._steps = StepLines(self._terminal, self._verbose)
                again = f", attempt {event.attempt}" if event.attempt > 1 else ""
                self._terminal.line()
                self._terminal.line(
                    (wording.one_line(event.scenario.name), "bold"),
                    (f"  {event.scenario.file}{again}", "dim"),
                )
            case events.ScenarioFinished():
                self._show_new_target()
                self._scenario_finished(event.scenario)
            case events.Progressed():
                self._terminal.line((event.message, "dim"))
            case events.RunStarted():
                self._parallel = event.workers > 1
                self._run, self._target_shown = event.run, ""
                self._show_new_target()
                self._show_new_warnings(event.run)
            case events.RunFinished():
                self._summarise(event.run)

    def _show_new_target(self) -> None:
        """Print the target if it has changed, as it does when a late `join` reveals the version."""
        if self._run and self._run.target != self._target_shown:
            self._target_shown = self._run.target
            self._terminal.line("Target: ", (wording.target(self._run), "bold"))

    def _scenario_finished(self, scenario: ScenarioResult) -> None:
        self._show_verdict(scenario)
        if self._parallel and self._verbose and scenario.attempts:
            for step in scenario.attempts[-1].steps:
                self._steps.finished(step)
        for explanation in wording.explanations(wording.attempt_to_explain(scenario), self._commands):
            self._terminal.line()
            self._terminal.line(explanation)
        for doubt in wording.warned_doubts(scenario):
            if doubt not in self._doubts_shown:  # Cases, repetitions and includes share their doubts.
                self._doubts_shown.add(doubt)
                self._terminal.line()
                self._terminal.line(("Warning: ", "yellow"), wording.rendered(doubt, self._commands))
        if self._parallel and (scenario.failures or scenario.flaky or scenario.doubts):
            self._terminal.line()

    def _show_verdict(self, scenario: ScenarioResult) -> None:
        detail = wording.one_line(scenario.reason) or wording.duration(scenario.seconds)
        if any(failure.kind == FailureKind.DOUBT for failure in scenario.failures):
            detail += "  (strict mode)"
        self._terminal.line(
            _status(scenario, 6),
            wording.one_line(scenario.name),
            (f"  {scenario.file}  {detail}", "dim"),
        )

    def _show_new_warnings(self, run: RunResult) -> None:
        for warning in run.warnings[self._warnings_shown :]:
            if not warning.code:
                self._terminal.line(("Warning: ", "yellow"), wording.rendered(warning, self._commands))
        self._warnings_shown = len(run.warnings)

    def _show_table(self, table: VersionTable) -> None:
        """The names stand last, so that neither a long one nor a Chinese one can shift the columns."""
        line, versions = self._terminal.line, table.versions
        width = max(map(len, [*versions, *map(table.passed, versions), *wording.STATUS_WORDS.values()])) + 2
        line(("".join(version.ljust(width) for version in versions).rstrip(), "bold"))
        for row in table.rows[:_MOST_LISTED]:
            cells = (_status(row.cells.get(version), width) for version in versions)
            line(*cells, wording.one_line(row.name), (f"  {row.file}", "dim"))
        if rest := table.rows[_MOST_LISTED:]:
            line(f"and {len(rest)} more{', without a failure' if rest[0].is_green else ''}")
        line("".join(table.passed(version).ljust(width) for version in versions), "passed")
        if table.warning:
            line(("Warning: ", "yellow"), table.warning)
        line()

    def _show_troubled(self, run: RunResult) -> None:
        """List the failed and flaky scenarios, each with its cause and its link into the report."""
        line, page = self._terminal.line, self._report_dir / PAGE
        # A terminal opens a file: address on a click. A log is read elsewhere, where that would be wrong.
        link = page.absolute().as_uri() if self._terminal.live else shown_path(page)
        troubled = [scenario for scenario in run.scenarios if scenario.failures or scenario.flaky]
        addresses = scenario_addresses(run) if troubled else {}
        for scenario in troubled[:_MOST_LISTED]:
            self._show_verdict(scenario)
            for cause in causes.lines(scenario):
                line(_INDENT, cause)
            line(_INDENT, (f"{link}#{addresses[id(scenario)]}", "dim"))
        if len(troubled) > _MOST_LISTED:
            line(f"and {len(troubled) - _MOST_LISTED} more")

    def _summarise(self, run: RunResult) -> None:
        line = self._terminal.line
        line()
        self._show_new_warnings(run)
        for doubt in run.doubts:
            line(
                ("FAIL  ", "red") if doubt in run.failing_doubts else ("Warning: ", "yellow"),
                wording.rendered(doubt, self._commands),
            )
            line()
        if table := version_table(run):
            self._show_table(table)
        if len(run.scenarios) > 1:
            self._show_troubled(run)
        for gap in run.gaps:
            line(("ERROR ", "red"), wording.rendered(gap, self._commands))
        prefix = wording.state_prefix(run)
        style: Style = "green" if run.count(Outcome.PASSED) else "yellow"
        line(
            (prefix + wording.tally(run), style if run.exit_code is ExitCode.PASSED else "red"),
            f" in {wording.duration(run.seconds)}",
        )
        line(f"Report: {shown_path(self._report_dir / PAGE)}")
        if names := wording.candidates(run):
            line(
                f"Look at the new {wording.candidate_kinds(run)} in the report. To accept them as baselines:"
            )
            # Versions share a baseline only if their pictures are approved together.
            is_matrix = any(scenario.version for scenario in run.scenarios)
            names = list(dict.fromkeys(map(without_version, names))) if is_matrix else names
            for name in names if len(names) <= _MOST_LISTED else [None]:
                line("  ", (self._commands.approve(name), "bold"))
