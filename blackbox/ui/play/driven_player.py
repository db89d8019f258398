"""One player of the page. Its own thread holds its session, and plays its actions one after another."""

import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from enum import StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol

from blackbox.authoring.locators import Locators
from blackbox.diagnostics import Diagnostic
from blackbox.errors import BlackboxError, Disconnected, Interrupted, InvalidInput, StepFailed, TargetLost
from blackbox.secrets import Secrets
from blackbox.seen import PlayerSnapshot, with_texts
from blackbox.ui.app import App
from blackbox.ui.play.follower import Follower
from blackbox.ui.play.moment import Moment
from blackbox.ui.play.played import PAGE, Played, Written
from blackbox.ui.play.step_queue import Request, StepQueue
from blackbox.ui.texts import _

if TYPE_CHECKING:
    from blackbox.runner.live import LiveSession

# It takes an event that ends the join.
Opener = Callable[[threading.Event], AbstractContextManager["LiveSession"]]


class State(StrEnum):
    JOINING = auto()
    SETTING_UP = auto()
    PLAYING = auto()
    LOST = auto()  # The join has failed, or the client or the server is gone.
    LEFT = auto()


class Outcome(NamedTuple):
    """How the user's last action went."""

    written: Written | None  # None if no step could be made of it.
    failure: Diagnostic | None
    doubts: Sequence[Diagnostic] = ()
    answer: str = ""  # That of the console.


class Observer(Protocol):
    @property
    def names(self) -> dict[str, str]: ...

    def state_changed(self, player: "DrivenPlayer") -> None: ...

    def activity_changed(self, player: "DrivenPlayer") -> None: ...

    def sight_changed(self, player: "DrivenPlayer", snapshot: PlayerSnapshot) -> None: ...

    def step_begins(self, player: "DrivenPlayer", origin: str) -> None: ...

    def step_played(self, player: "DrivenPlayer", played: Played) -> None: ...


class DrivenPlayer:
    def __init__(
        self,
        app: App,
        observer: Observer,
        role: str,
        username: str | None = None,
        *,
        is_borrowed: bool = False,
    ) -> None:
        self.role, self.is_borrowed = role, is_borrowed
        self.fixed_username = self.name = username
        self.state = State.JOINING
        self.problem: BlackboxError | None = None  # Why it is lost.
        self.setup_failure: Diagnostic | None = None
        self.live: LiveSession | None = None
        self.follower: Follower | None = None
        self.queue = StepQueue()
        self.running: Written | None = None  # The user's step that is being played.
        self.outcome: Outcome | None = None
        self.ended = threading.Event()  # It is set once nothing uses the session any more.
        self._app, self._observer = app, observer
        self._needs_setup = not is_borrowed
        self._lock = threading.Lock()
        self._stop: threading.Event | None = threading.Event()  # What `stop` sets, while something runs.
        self._was_stopped = False

    @property
    def secrets(self) -> Secrets:
        """A paused scenario has secrets of its own, and the project is replaced when its config changes."""
        secrets = self._app.project.secrets
        if live := self.live:
            secrets.update(live.session.secrets)
        return secrets

    @property
    def is_disconnected(self) -> bool:
        return self.follower is not None and self.follower.latest[1].screen == "disconnected"

    def start(self, opener: Opener, after: Sequence["DrivenPlayer"] = ()) -> None:
        """Join once the players in `after` have left, whose game client or name this one may need."""
        self._app.spawn(self._live, opener, list(after), self._stop)

    def stop(self) -> None:
        """End the running step, and drop those that wait."""
        self.queue.clear()
        with self._lock:
            if self._stop:
                self._was_stopped = True
                self._stop.set()

    def forget_failure(self) -> None:
        """An action that the user takes with the failure in sight replaces it. A quick click does not."""
        if not (self.running or self.queue):
            self.outcome = None

    def leave(self) -> None:
        self.queue.close()
        self.stop()

    def _live(self, opener: Opener, after: list["DrivenPlayer"], stop: threading.Event) -> None:
        try:
            while after:
                after.pop().ended.wait()
            if not stop.is_set():
                with opener(stop) as live:
                    self._use(live)
        except Interrupted:
            pass
        except BlackboxError as error:
            # An error of a step has the step's place, and one of the config must keep its own.
            self.problem = error.of(list(map(_placeless, error.diagnostics))) if self.live else error
        finally:
            self.queue.close()
            self.live, self.running = None, None
            self.ended.set()
            self._enter(State.LOST if self.problem else State.LEFT)

    def _use(self, live: "LiveSession") -> None:
        self.name = live.player.find_name()
        follower = self.follower = Follower(live.player, self.role, self._mask, self._sight_changed)
        self.live, leaving = live, threading.Event()
        live.on_progress = lambda _: self._observer.activity_changed(self)
        follower.look()
        self._app.spawn(self._follow, follower, leaving)
        try:
            self._set_up(live)
            self._end_stoppable()
            self._enter(State.PLAYING)
            while request := self.queue.take():
                self._serve(request, live, follower)
        finally:
            leaving.set()
        if self.problem:
            raise self.problem
        with suppress(BlackboxError):
            live.actor.release_keys()
        if not (self.is_borrowed or self._needs_setup):
            live.play_teardown()

    def _follow(self, follower: Follower, leaving: threading.Event) -> None:
        try:
            follower.follow(leaving, lambda: self._app.updates.is_watched)
        except TargetLost as error:
            if not leaving.is_set():
                self.problem = error
                self.leave()

    def _set_up(self, live: "LiveSession") -> None:
        """Play the config's `setup`. If a dialog holds the login, it waits for the step that answers it."""
        if self._needs_setup and live.player.in_world():
            self._needs_setup = False
            self._enter(State.SETTING_UP)
            try:
                failure = live.play_setup()
                self.setup_failure = failure.diagnostic if failure else None
            except (InvalidInput, Interrupted) as error:
                self.setup_failure = error.diagnostic
            self._enter(State.PLAYING)

    def _serve(self, request: Request, live: "LiveSession", follower: Follower) -> None:
        with self._lock:
            self._stop = live.stop
        try:
            request.outcome.set_result(self._play_request(request, live, follower))
            self._set_up(live)
        except InvalidInput as refusal:
            request.outcome.set_exception(refusal)
            self.outcome = Outcome(None, refusal.diagnostic)
        finally:
            request.outcome.cancel()  # This frees a waiting caller if the target was lost.
            if self._end_stoppable():
                with suppress(BlackboxError):
                    live.player.do.try_stand_still()
            self.running = None
            self._observer.activity_changed(self)

    def _end_stoppable(self) -> bool:
        """Make the session ready for the next step, and return whether the last one was stopped."""
        with self._lock:
            was_stopped, self._was_stopped = self._was_stopped, False
            if was_stopped and self._stop:
                self._stop.clear()
            self._stop = None
        return was_stopped

    def _play_request(self, request: Request, live: "LiveSession", follower: Follower) -> Played:
        now = follower.look()
        locators = Locators(self._observer.names.values())
        for written in request.action(Moment(request.seen or now, now, locators, live)):
            if request.origin == PAGE:
                self.running = written
                self._observer.activity_changed(self)
            self._observer.step_begins(self, request.origin)
            outcome = _play(live, written)
            before, now = now, follower.look()
            details = outcome.failure, list(outcome.doubts), request.origin, self.is_borrowed
            played = Played(self.role, self.name or "", written, before, now, *details)
            # A failure stays on the page while the quick clicks behind it are played.
            if request.origin == PAGE and (outcome.failure or not (self.outcome and self.outcome.failure)):
                self.outcome = outcome
            self._observer.step_played(self, played)
            if outcome.failure:
                break
        return played

    def _mask(self, snapshot: PlayerSnapshot) -> PlayerSnapshot:
        secrets = self.secrets
        return with_texts(snapshot, secrets.mask) if secrets else snapshot

    def _sight_changed(self, snapshot: PlayerSnapshot) -> None:
        self._observer.sight_changed(self, snapshot)

    def _enter(self, state: State) -> None:
        if state is not self.state:
            self.state = state
            self._observer.state_changed(self)


def _play(live: "LiveSession", written: Written) -> Outcome:
    """Play a step, and wait until the server has handled it, so that the next one sees its effect."""
    try:
        [played] = live.play([written])
        if played.failure:
            return Outcome(written, _placeless(played.failure.diagnostic), played.doubts)
        with suppress(Disconnected, Interrupted):  # The step itself has passed.
            live.session.settle()
    except Interrupted:
        return Outcome(written, Diagnostic(_("The step was stopped")))
    except (InvalidInput, StepFailed) as error:
        return Outcome(written, _placeless(live.session.secrets.mask_diagnostic(error.diagnostic)))
    return Outcome(written, None, played.doubts, str((live.session.last_answer or {}).get("output", "")))


def _placeless(diagnostic: Diagnostic) -> Diagnostic:
    """A live step is in no file, and the line that would be quoted may hold a password."""
    return replace(diagnostic, position=None)
