"""The context that the function of a verb receives: its arguments, its player, and ways to act and wait."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from blackbox.client.capabilities import Capability
from blackbox.client.endpoint import Reply
from blackbox.diagnostics import Diagnostic, Position
from blackbox.errors import FailureKind, StepFailed, TargetLost
from blackbox.game.actions import PACE_OF_ACTION, Actions, Pace
from blackbox.game.failures import LoginHeld
from blackbox.game.player import Player
from blackbox.game.server_clock import read_clock
from blackbox.results import Failure, Phase, StepResult
from blackbox.scenario.model import Step
from blackbox.scenario.values import format_duration, seconds
from blackbox.scenario.variables import Variables
from blackbox.steps.look_alikes import look_alike_hint
from blackbox.steps.progress import StepProgress
from blackbox.steps.server_wait import Deadline
from blackbox.steps.session import ScenarioPlayer, Session, SessionScope
from blackbox.steps.together import Turn

T = TypeVar("T")

POLL_SECONDS = 0.025  # This polls twice in a game tick, and stays under 50 requests a second.
_CONNECTION_CHECK_SECONDS = 0.25


class ConditionNotMet(StepFailed):
    """A condition does not hold yet. `wait_for` polls again, and fails the step once the time is up.

    `seen` and `hint` may be functions if they cost requests or time. They are called only for the last poll.
    `compared` gives the texts that `seen` may have no room for, one of which may look like the expected one.
    """

    def __init__(
        self,
        title: str,
        position: Position | None = None,
        *,
        expected: str = "",
        seen: str | Callable[[], str] = "",
        hint: str | Callable[[], str] = "",
        compared: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        # Outside `wait_for` the error is shown as it is, with whatever costs nothing.
        super().__init__(title, position, expected=expected, hint=hint if isinstance(hint, str) else "")
        self._seen, self._hint, self._compared = seen, hint, compared

    def to_failure(self, suffix: str = "") -> StepFailed:
        """The error to fail the step with, with `suffix` added to its title."""
        seen = self._seen if isinstance(self._seen, str) else self._seen()
        hint = self._hint if isinstance(self._hint, str) else self._hint()
        alike = look_alike_hint(self.diagnostic.expected, seen, self._compared())
        title, hints = self.diagnostic.title + suffix, "\n".join(filter(None, (alike, hint)))
        return StepFailed.of([replace(self.diagnostic, title=title, seen=seen, hint=hints)])


@dataclass(frozen=True, slots=True)
class Frame:
    """The values that a step inherits from the steps that contain it."""

    phase: Phase
    variables: Variables
    role: str
    timeout: float
    depth: int = 0
    barrier: Turn | None = None  # In `together`, the steps wait here to act at once.
    tentative: bool = False  # In `eventually`, a failed step is tried again and does not fail the scenario.
    allow: frozenset[str] = frozenset()  # The doubts that the step, or one around it, accepts.


@dataclass(eq=False)
class StepContext:
    """One step while it is played."""

    session: Session
    step: Step
    arguments: Mapping[str, Any]
    frame: Frame
    result: StepResult
    play: Callable[[Step, Frame], None]  # It plays a step that is nested in this one.
    started: float = field(default_factory=time.monotonic)
    has_acted: bool = False
    progress_line: StepProgress = field(default_factory=StepProgress)

    @property
    def value(self) -> Any:
        """The value of the verb, such as `/shop` in `command: /shop`."""
        return self.arguments[self.step.verb]

    @property
    def scenario(self) -> SessionScope:
        return self.session.scenario

    @property
    def actor(self) -> ScenarioPlayer:
        return self.session.actors[self.frame.role]

    @property
    def player(self) -> Player:
        return self.actor.player

    @property
    def timeout(self) -> float:
        return self.frame.timeout

    @property
    def inner_frame(self) -> Frame:
        return replace(self.frame, depth=self.frame.depth + 1)

    def position_of(self, *path: str | int) -> Position:
        return self.step.written.locate(path)

    def progress(self, text: str) -> None:
        """Tell whoever waits how far the step has come. The last text stays as a note on its result."""
        self.progress_line.set(text)

    def subtask(self, text: str | None = None) -> AbstractContextManager[None]:
        """Inside this block, `progress` adds to the text so far, or to `text`, instead of replacing it."""
        return self.progress_line.within(text)

    def record_failure(self, diagnostic: Diagnostic) -> None:
        """Record that a screenshot failed. The scenario fails, but its remaining steps are still played."""
        placed = replace(diagnostic, position=diagnostic.position or self.step.position)
        self.result.failure = Failure(FailureKind.PICTURE, placed)

    def doubt(self, doubt: Diagnostic) -> None:
        """Record a doubt, which `Doubt.at` makes, unless this step accepts it. The step plays on."""
        if doubt.code not in self.frame.allow:
            self.session.doubts.append(replace(doubt, position=doubt.position or self.step.position))

    def keep_pace(self, kind: Pace) -> None:
        """Wait until the next click or command is due. Without a `pace`, wait only to avoid a spam kick."""
        pace, player = self.scenario.settings.pace, self.player
        gap = seconds(self.arguments["pace"]) if "pace" in self.arguments else pace.get(kind)
        if gap is not None:
            self.session.sleep(player.last_sent.get(kind, float("-inf")) + gap - time.monotonic())
        elif not player.spam.is_zero:
            clock = read_clock(player)
            if pause := player.spam.pause_needed(clock.speed if clock else 1.0):
                self.pause(pause)
                player.spam.note_pause(pause)

    def pause(self, duration: float) -> None:
        """Sleep until the server has ticked for `duration` seconds, which takes longer if it lags."""
        self.session.server_wait.pause(self.player, duration, self.timeout)

    def begin_acting(self) -> None:
        """Move the mark if a check has run since it last moved. In `together`, wait for the other steps.

        A verb calls this just before it first affects the game. Further calls do nothing.
        """
        if self.has_acted:
            return
        self.has_acted = True
        if self.frame.barrier:
            self.frame.barrier.wait()
        elif self.session.checked_since_mark:
            self.session.move_mark()
        self.session.unwatched_since = time.time()

    def try_to_act(
        self,
        action: str,
        params: Mapping[str, Any] | None = None,
        *,
        delay_ms: int = 0,
        timeout: float | None = None,
    ) -> Reply:
        """Send an action once, at the scenario's pace. Return its reply, even if that is a refusal."""
        paced = PACE_OF_ACTION.get(action)
        if paced and not self.has_acted:
            self.keep_pace(paced)
        self.begin_acting()
        sent_at = self.session.unwatched_since = time.time()
        try:
            return self.player.execute(action, params, delay_ms=delay_ms, timeout=timeout or self.timeout)
        finally:
            self.session.note_action(sent_at)
            if paced:
                self.player.last_sent[paced] = self.session.last_action
            if paced is Pace.COMMANDS:
                self.player.spam.note_line()

    @property
    def do(self) -> Actions:
        """The player's actions, each sent through `try_to_act`."""
        return Actions(self.try_to_act, self.player.refusal, self.player.capabilities)

    def wait_for(self, condition: Callable[[], T], *, settled: bool = True, extra: float = 0.0) -> T:
        """Call `condition` until it stops raising ConditionNotMet, and at least once. Return its result.

        With `settled`, first wait until the last action has taken effect. The timeout restarts when the step
        acts, and `extra` adds the seconds that its action is known to take. Time in which the server does
        not tick is not counted.
        """
        start = self.session.last_action if self.has_acted else self.started
        end = start + self.timeout + extra
        if settled:
            self.session.settle(self.timeout)
            end += max(0.0, time.monotonic() - max(start, self.session.settled_at))
        deadline = self._deadline(end, delay=_CONNECTION_CHECK_SECONDS)
        is_last_poll = False
        next_connection_check = time.monotonic() + _CONNECTION_CHECK_SECONDS
        while True:
            began = time.monotonic()
            try:
                return condition()
            except ConditionNotMet as unmet:
                # A client that cannot ask the server about its ticks has no reason for one more poll.
                if is_last_poll or (began >= end and not self.player.can(Capability.SERVER_CLOCK)):
                    if not self._expects_kick:
                        self.actor.raise_if_dead_or_kicked()
                    raise unmet.to_failure(
                        f" (waited {format_duration(self.timeout)})" if self.timeout else ""
                    ) from None
            if began >= next_connection_check:
                self.ensure_connected()
                next_connection_check = began + _CONNECTION_CHECK_SECONDS
            self.session.sleep(began + POLL_SECONDS - time.monotonic())
            self.session.on_waiting()
            is_last_poll = deadline.has_passed()

    def keep_watching(self, poll: Callable[[], object], duration: float) -> None:
        """Call `poll` repeatedly for `duration` seconds of the server's time, or until it raises."""
        deadline = self._deadline(time.monotonic() + duration)
        while True:
            began = time.monotonic()
            is_last_poll = deadline.has_passed()
            poll()
            if is_last_poll:
                return
            self.session.sleep(began + POLL_SECONDS - time.monotonic())

    def _deadline(self, end: float, delay: float = 0.0) -> Deadline:
        return Deadline(self.session.server_wait, self.player, end, self.timeout, delay=delay)

    def ensure_connected(self) -> None:
        """Raise an unexpected disconnection. A wait for a line would miss it, as the chat stays readable."""
        if not (self.actor.may_be_offline or self._expects_kick or self.player.in_world()):
            error = self.player.disconnection()
            if not (isinstance(error, LoginHeld) and self._is_about_a_dialog):
                raise error

    def raise_pending_death_or_kick(self) -> None:
        """Raise an unexpected kick or death. Call it before leaving or joining, which would hide either."""
        self.session.settle(self.timeout)
        if self.frame.phase != Phase.TEARDOWN:
            self.actor.raise_if_dead_or_kicked()

    @contextmanager
    def despite_lost_players(self) -> Iterator[None]:
        """In a teardown, let a step that needs no player clean up even if the players cannot be reached."""
        try:
            yield
        except (TargetLost, StepFailed):
            if self.frame.phase is not Phase.TEARDOWN:
                raise

    @property
    def _is_about_a_dialog(self) -> bool:
        return self.step.verb == "answer" or (self.step.verb == "expect" and "dialog" in self.value)

    @property
    def _expects_kick(self) -> bool:
        return self.step.verb == "expect" and "kicked" in self.value
