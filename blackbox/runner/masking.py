"""The one place where secrets are taken out of the events, results and errors that leave the engine.

Code inside the engine records text as the game gave it. A result is masked in place, just before the
event that announces it, so a listener should show a step or a scenario when its event arrives.
"""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from blackbox import events
from blackbox.diagnostics import Diagnostic
from blackbox.errors import BlackboxError
from blackbox.results import Attempt, Failure, ScenarioResult, StepResult
from blackbox.secrets import MASK, Secrets
from blackbox.seen import with_texts

# In the JSON of a chat line each colour starts a new piece, so a secret there may be cut anywhere.
_CHAT_COMPONENT = re.compile(r'"raw": ?"(?:[^"\\]|\\.)*"?')


class MaskedOutput:
    """Mask what the engine hands out, and pass events to the listener one at a time."""

    def __init__(self, secrets: Secrets, listener: events.Listener) -> None:
        self.secrets = secrets
        self._listener = listener
        self._lock = threading.RLock()

    def emit(self, event: events.Event) -> None:
        with self._lock:
            self._listener(self._masked(event) if self.secrets else event)

    def preceded_by(self, listener: events.Listener) -> "MaskedOutput":
        """Return an output that gives each event to this listener too, before the usual one."""

        def tell_both(event: events.Event) -> None:
            with self._lock:
                listener(event)
                self._listener(event)

        return MaskedOutput(self.secrets, tell_both)

    def progress(self, message: str) -> None:
        self.emit(events.Progressed(message))

    def text(self, text: str) -> str:
        return self.secrets.mask(text)

    def lines(self, lines: list[str]) -> list[str]:
        """Mask lines as one text, because a secret may span several."""
        return self.text("\n".join(lines)).split("\n") if lines else []

    def diagnostic(self, diagnostic: Diagnostic) -> Diagnostic:
        return self.secrets.mask_diagnostic(diagnostic)

    @contextmanager
    def masked_errors(self) -> Iterator[None]:
        try:
            yield
        except BlackboxError as error:
            error.diagnostics = [self.diagnostic(diagnostic) for diagnostic in error.diagnostics]
            error.args = (error.diagnostic.title,)
            raise

    def _masked(self, event: events.Event) -> events.Event:
        match event:
            case events.Progressed():
                return events.Progressed(self.text(event.message))
            case events.StepProgressed():
                return replace(event, text=self.text(event.text))
            case events.StepStarted() | events.StepFinished():
                self._mask_step(event.step)
                for failure in event.scenario.failures:
                    self._mask_failure(failure)
            case events.ScenarioStarted() | events.ScenarioFinished():
                self._mask_scenario(event.scenario)
        return event

    def _mask_scenario(self, scenario: ScenarioResult) -> None:
        for attempt in scenario.attempts:
            self.mask_attempt(attempt)
        scenario.doubts = [self.diagnostic(doubt) for doubt in scenario.doubts]

    def mask_attempt(self, attempt: Attempt) -> None:
        """Its trace is masked when it is made, which keeps the parts that its snapshots share."""
        for step in attempt.steps:
            self._mask_step(step)
        for failure in attempt.failures:
            self._mask_failure(failure)
        attempt.server_log = self.lines(attempt.server_log)

    def _mask_failure(self, failure: Failure) -> None:
        failure.diagnostic = self.diagnostic(failure.diagnostic)

    def _mask_step(self, step: StepResult) -> None:
        step.title, step.progress = self.text(step.title), self.text(step.progress)
        if step.failure:
            self._mask_failure(step.failure)
        for exchange in step.exchanges:
            exchange.params = self.secrets.mask_value(exchange.params)
            exchange.reply = self.text(_CHAT_COMPONENT.sub(f'"raw":"{MASK}"', exchange.reply))
        step.sights = with_texts(step.sights, self.text)
