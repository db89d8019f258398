"""Play one step: work out its arguments, call its verb, and record how it went."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from blackbox import events
from blackbox.errors import BlackboxError, FailureKind, StepFailed, Unsupported
from blackbox.game.request_log import recording
from blackbox.game.snapshot import take_snapshot
from blackbox.results import Attempt, Failure, Outcome, Phase, ScenarioResult, StepResult
from blackbox.runner.conditions import reason_to_skip
from blackbox.runner.origins import Origins
from blackbox.runner.requirements import game_version
from blackbox.runner.step_tree import walk
from blackbox.runner.tracer import Tracer
from blackbox.scenario.arguments import checked_arguments, expanded
from blackbox.scenario.check_rules import defined_names
from blackbox.scenario.client_gaps import gaps
from blackbox.scenario.findings import Findings, TooManyProblems
from blackbox.scenario.model import Step
from blackbox.scenario.proof import Proof
from blackbox.scenario.values import as_text, format_value, seconds
from blackbox.scenario.variable_doubts import empty_captures
from blackbox.scenario.variables import Variables
from blackbox.seen import PlayerSnapshot
from blackbox.steps.colour_doubts import comparing_colours
from blackbox.steps.context import Frame, StepContext
from blackbox.steps.progress import StepProgress
from blackbox.steps.session import Session
from blackbox.steps.verbs import perform
from blackbox.text import shortened

if TYPE_CHECKING:
    from blackbox.runner.pauses import Pauses

# These failures say nothing about the plugin, so they end a scenario as an error.
_NO_VERDICT = (
    FailureKind.LOST,
    FailureKind.UNSUPPORTED,
    FailureKind.STALLED,
    FailureKind.INTERRUPTED,
    FailureKind.INTERNAL,
)
_LONGEST_TITLE = 140
_LONGEST_PROGRESS = 200


def outcome_of(failure: Failure) -> Outcome:
    return Outcome.ERROR if failure.kind in _NO_VERDICT else Outcome.FAILED


def first_frame(session: Session, phase: Phase, values: Mapping[str, Any], unique: str = "") -> Frame:
    """Make the frame of a top-level step, which the first player plays with these variables."""
    usernames = {role: actor.player.find_name for role, actor in session.actors.items()}
    built_in: dict[str, Callable[[str], str]] = {
        "version": lambda role: game_version(session.actors[role].player, session.server),
        "unique": lambda _: unique,
    }
    variables = Variables((dict(values),), usernames, session.secrets, built_in=built_in)
    return Frame(phase, variables, next(iter(session.actors)), session.scenario.settings.timeout)


class StepRunner:
    """Play steps on a session, and record each in one attempt."""

    def __init__(
        self,
        session: Session,
        scenario: ScenarioResult,
        attempt: Attempt,
        emit: events.Listener,
        tracer: Tracer | None = None,
        pauses: "Pauses | None" = None,
    ) -> None:
        self._session = session
        self._scenario = scenario
        self._attempt = attempt
        self._emit = emit
        self._tracer = tracer
        self._pauses = pauses
        self._began = time.monotonic()
        self._recorded: list[BlackboxError] = []
        self.origins = Origins(session)
        self.proof = Proof()  # Of the steps that were played.
        self.skipped: list[tuple[StepResult, frozenset[str]]] = []  # Each with the doubts that it accepts.

    def play(self, step: Step, frame: Frame) -> None:
        """Play and record the step. An error that ends it is recorded and then raised."""
        result = self.list_step(step, frame)
        tracer: Tracer | None = None
        ended_by: BlackboxError | None = None
        try:
            if reason := reason_to_skip(step, self._session, frame.role):
                self._skip(step, frame, result, reason)
                return
            if self._pauses and self._pauses.is_due(step, frame):
                self._pauses.pause(result)
            if self._tracer and not frame.barrier:
                tracer = self._tracer
                tracer.step_started(result)
            with recording(result.exchanges):
                self._perform(step, frame, result)
            if result.outcome is not Outcome.SKIPPED:
                result.outcome = Outcome.FAILED if result.failure else Outcome.PASSED
            if result.failure and frame.tentative:
                raise StepFailed.of([result.failure.diagnostic])
            if result.failure:
                self._add(result.failure)
        except BlackboxError as error:
            ended_by = error
            self.record(error, result, tentative=frame.tentative)
            raise
        finally:
            result.seconds = round(self._elapsed() - result.started, 4)
            if tracer:
                tracer.step_finished(ended_by, is_final=not frame.tentative)
            self._emit(events.StepFinished(self._scenario, result))

    def pause_if_failed(self) -> None:
        if self._pauses:
            self._pauses.pause_if_failed()

    def _elapsed(self) -> float:
        return round(time.monotonic() - self._began - self._attempt.paused_seconds, 4)

    def list_step(self, step: Step, frame: Frame) -> StepResult:
        """Add the step to the attempt's results, as not run."""
        title = _title(step.verb, step.arguments or step.written)
        started = self._elapsed()
        result = StepResult(frame.phase, step.verb, title, step.position, depth=frame.depth, started=started)
        self._attempt.steps.append(result)
        return result

    def record(self, error: BlackboxError, result: StepResult, *, tentative: bool = False) -> None:
        error.diagnostics[0] = replace(
            error.diagnostic, position=error.diagnostic.position or result.position
        )
        failure = Failure(error.kind, error.diagnostic)
        result.outcome = outcome_of(failure)
        # The steps around a failed step fail with it, but its error is reported only once.
        if any(error is earlier for earlier in self._recorded):
            return
        result.failure = failure
        if not tentative:
            self._recorded.append(error)
            if self._add(failure) and isinstance(error, StepFailed):
                result.sights = self._snapshots()

    def _add(self, failure: Failure) -> bool:
        """Add the failure to the attempt unless it repeats a kick or a lost client. Return whether it did."""
        is_repeat = failure.kind not in (FailureKind.CHECK, FailureKind.PICTURE) and any(
            earlier.kind == failure.kind for earlier in self._attempt.failures
        )
        if not is_repeat:
            self._attempt.failures.append(replace(failure))
        return not is_repeat

    def _skip(self, step: Step, frame: Frame, result: StepResult, reason: str) -> None:
        result.outcome, result.title = Outcome.SKIPPED, f"{result.title} ({reason})"
        self._emit(events.StepStarted(self._scenario, result))
        self.skipped.append((result, frame.allow | step.allow))
        self.proof.note_skipped(inner.verb for inner in walk([step]))
        for inner in walk([step]):
            frame.variables.skipped.update(dict.fromkeys(defined_names(inner.written), step.position))
        if frame.barrier:
            frame.barrier.wait()  # The rest of `together` waits for every step in it.

    def _perform(self, step: Step, frame: Frame, result: StepResult) -> None:
        session = self._session
        session.sleep(0)
        arguments = self._arguments(step, frame) if step.arguments is None else step.arguments
        if step.allow:
            frame = replace(frame, allow=frame.allow | step.allow)
        if "as" in arguments or "timeout" in arguments:
            timeout = seconds(arguments["timeout"]) if "timeout" in arguments else frame.timeout
            frame = replace(frame, role=arguments.get("as", frame.role), timeout=timeout)
        if frame.role not in session.actors:
            raise StepFailed(f"There is no player '{frame.role}'", hint="List it in `players`.")
        if step.arguments is None:
            result.title = _title(step.verb, arguments)
        result.player = frame.role if len(session.actors) > 1 and not step.children else ""
        self._emit(events.StepStarted(self._scenario, result))
        context = StepContext(session, step, arguments, frame, result, self.play)
        for doubt in (*step.doubts, *empty_captures(step, frame.variables)):
            context.doubt(doubt)
        for gap in gaps(step.verb, arguments, context.player.capabilities):
            raise Unsupported(gap.title, step.written.locate(gap.path, key=True), hint=gap.hint)
        self.proof.note(step.verb, arguments)
        with comparing_colours(step, arguments) as doubts, self._showing_progress(context):
            _perform_unless_prevented(context)
        for doubt in doubts:
            context.doubt(doubt)
        if frame.barrier:
            context.begin_acting()  # The rest of `together` waits for this, even if nothing was sent.
        elif context.has_acted or step.children:
            with suppress(BlackboxError):  # The next step that needs the player will say what is wrong.
                self.origins.note_arrivals()

    @contextmanager
    def _showing_progress(self, context: StepContext) -> Iterator[None]:
        result = context.result

        def note(text: str) -> None:
            # It is masked first, because a secret that was cut short would no longer be found.
            result.progress = shortened(self._session.secrets.mask(text), _LONGEST_PROGRESS)

        def publish(text: str) -> None:
            note(text)
            self._emit(events.StepProgressed(self._scenario, result, result.progress))

        line = context.progress_line = StepProgress(publish)
        try:
            yield
        finally:
            line.close()
            note(line.text)

    def _arguments(self, step: Step, frame: Frame) -> Mapping[str, Any]:
        findings = Findings()
        arguments = None
        with suppress(TooManyProblems):
            values = expanded(step.written, frame.variables, frame.role, findings)
            if values:
                role = as_text(values.get("as", frame.role))
                origin = partial(self.origins.of, role) if role in self._session.actors else None
                arguments = checked_arguments(step.verb, values, step.written, findings, origin=origin)
        if findings.problems or not arguments:
            raise StepFailed.of(list(findings.problems)[:1])
        return arguments

    def _snapshots(self) -> list[PlayerSnapshot]:
        snapshots = []
        with recording(None):
            for role, actor in self._session.actors.items():
                with suppress(BlackboxError):  # A failed snapshot must not hide the step's failure.
                    snapshots.append(
                        take_snapshot(actor.player, role if len(self._session.actors) > 1 else "")
                    )
        return snapshots


def _perform_unless_prevented(context: StepContext) -> None:
    """Skip an `optional` step that cannot be done. A kick, a death or a client's limit still fails it."""
    try:
        perform(context)
    except StepFailed as error:
        if not (context.arguments.get("optional") and error.kind is FailureKind.CHECK):
            raise
        context.result.outcome = Outcome.SKIPPED
        context.result.title += f" ({error.diagnostic.title})"


def _title(verb: str, arguments: Mapping[str, Any]) -> str:
    value = arguments[verb]
    if "label" in arguments:
        return as_text(arguments["label"])
    if value == []:
        return verb
    text = format_value(value) if isinstance(value, dict | list) else as_text(value)
    if arguments.get("params"):
        text += f" {format_value(arguments['params'])}"
    for key in ("check", "fails", "refused"):
        if key in arguments:
            text += f", {key}: {format_value(arguments[key])}"
    return shortened(f"{verb}: {text}", _LONGEST_TITLE)
