"""A run as the terminal shows it."""

import json
import sys
from pathlib import Path
from textwrap import indent

from blackbox import events
from blackbox.errors import BlackboxError, ExitCode
from blackbox.files import shown_path
from blackbox.report import wording
from blackbox.report.folder import PAGE
from blackbox.report.terminal import Style, Terminal
from blackbox.results import Outcome, RunResult, ScenarioResult, StepResult

_STYLES: dict[Outcome, Style] = {
    Outcome.PASSED: "green",
    Outcome.FAILED: "red",
    Outcome.ERROR: "red",
    Outcome.SKIPPED: "yellow",
    Outcome.NOT_RUN: "yellow",
}
_MOST_LISTED = 20


def echo(text: str, *, error: bool = False) -> None:
    """Print any text safely. § codes stay, since it may be data or a line of the user's file."""
    Terminal(sys.stderr if error else sys.stdout).line(text)


def show_error(error: BlackboxError) -> None:
    echo("\n\n".join(diagnostic.render() for diagnostic in error.diagnostics), error=True)
    if len(error.diagnostics) > 1:
        echo(f"\n{len(error.diagnostics)} errors.", error=True)


class ConsoleReporter:
    """A line per step with one worker, and a line per scenario with several.

    `verbose` adds each request and its reply, and the steps of parallel scenarios once they end.
    """

    def __init__(self, report_dir: Path, verbose: bool = False) -> None:
        self._report_dir = report_dir
        self._verbose = verbose
        self._terminal = Terminal(sys.stdout)
        self._parallel = False
        self._warnings_shown = 0
        self._running: StepResult | None = None

    def __call__(self, event: events.Event) -> None:
        match event:
            case events.StepStarted():
                self._step_started(event.scenario, event.step)
            case events.StepFinished() if not self._parallel:
                self._running = None
                self._show_step(event.step)
            case events.ScenarioStarted() if not self._parallel:
                again = f", attempt {event.attempt}" if event.attempt > 1 else ""
                self._terminal.line()
                self._terminal.line(
                    (wording.one_line(event.scenario.name), "bold"),
                    (f"  {event.scenario.file}{again}", "dim"),
                )
            case events.ScenarioFinished():
                self._scenario_finished(event.scenario)
            case events.Progressed():
                self._terminal.line((event.message, "dim"))
            case events.RunStarted():
                self._parallel = event.workers > 1
                self._terminal.line("Target: ", (event.run.target, "bold"))
                self._show_new_warnings(event.run)
            case events.RunFinished():
                self._summarise(event.run)

    def _step_started(self, scenario: ScenarioResult, step: StepResult) -> None:
        if self._parallel:
            self._terminal.status(f"...   {wording.one_line(scenario.name)}: {wording.one_line(step.title)}")
            return
        # A block ends after the steps inside it, so it needs a heading before them.
        if self._running and self._running.depth < step.depth:
            self._terminal.line((f"  ...   {_label(self._running)}", "dim"))
        self._running = step
        if self._terminal.live:
            self._terminal.status(f"  ...   {_label(step)}")

    def _show_step(self, step: StepResult) -> None:
        word = "ok" if step.outcome is Outcome.PASSED else wording.STATUS_WORDS[step.outcome]
        self._terminal.line(
            (f"  {word:<5} ", _STYLES[step.outcome]),
            _label(step),
            (f"  {wording.duration(step.seconds)}", "dim"),
        )
        if self._verbose:
            for exchange in step.exchanges:
                times = f" ({exchange.times} times)" if exchange.times > 1 else ""
                params = json.dumps(exchange.params, ensure_ascii=False)
                self._terminal.line((f"          > {exchange.action} {params}{times}", "dim"))
                self._terminal.line((indent(exchange.reply, "          < "), "dim"))

    def _scenario_finished(self, scenario: ScenarioResult) -> None:
        self._show_verdict(scenario)
        if not scenario.attempts:
            return
        if self._parallel and self._verbose:
            for step in scenario.attempts[-1].steps:
                self._show_step(step)
        # What made a scenario flaky is in the attempt before the one that passed.
        for explanation in wording.explanations(scenario.attempts[-2 if scenario.flaky else -1]):
            self._terminal.line()
            self._terminal.line(explanation)
        if self._parallel and (scenario.failures or scenario.flaky):
            self._terminal.line()

    def _show_verdict(self, scenario: ScenarioResult) -> None:
        detail = wording.one_line(scenario.reason) or wording.duration(scenario.seconds)
        self._terminal.line(
            (
                f"{wording.status_word(scenario):<5} ",
                "yellow" if scenario.flaky else _STYLES[scenario.outcome],
            ),
            wording.one_line(scenario.name),
            (f"  {scenario.file}  {detail}", "dim"),
        )

    def _show_new_warnings(self, run: RunResult) -> None:
        for warning in run.warnings[self._warnings_shown :]:
            self._terminal.line(("Warning: ", "yellow"), wording.rendered(warning))
        self._warnings_shown = len(run.warnings)

    def _summarise(self, run: RunResult) -> None:
        line = self._terminal.line
        line()
        self._show_new_warnings(run)
        if len(run.scenarios) > 1:
            troubled = [scenario for scenario in run.scenarios if scenario.failures or scenario.flaky]
            for scenario in troubled[:_MOST_LISTED]:
                self._show_verdict(scenario)
            if len(troubled) > _MOST_LISTED:
                line(f"and {len(troubled) - _MOST_LISTED} more")
        prefix = "Interrupted: " if run.exit_code is ExitCode.INTERRUPTED else ""
        style: Style = "green" if run.count(Outcome.PASSED) else "yellow"
        line(
            (prefix + wording.tally(run), style if run.exit_code is ExitCode.PASSED else "red"),
            f" in {wording.duration(run.seconds)}",
        )
        line(f"Report: {shown_path(self._report_dir / PAGE)}")
        if names := wording.candidates(run):
            line("Look at the new pictures in the report. To accept them as baselines:")
            for name in names if len(names) <= _MOST_LISTED else [None]:
                line("  ", (wording.approve_command(self._report_dir, name), "bold"))


def _label(step: StepResult) -> str:
    phase = "" if step.phase == "steps" else f"[{step.phase}] "
    player = f"{step.player}: " if step.player else ""
    return f"{'  ' * step.depth}{phase}{player}{wording.one_line(step.title)}"
