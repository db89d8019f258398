"""A player that stays in the game, and plays steps as they come through the code that plays scenarios."""

import copy
import json
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from blackbox import events
from blackbox.diagnostics import Diagnostic
from blackbox.errors import (
    BlackboxError,
    FailureKind,
    Interrupted,
    InvalidInput,
    StepFailed,
    TargetLost,
    Unsupported,
)
from blackbox.game.connection import JoinOptions, is_held
from blackbox.game.feed import LineSource
from blackbox.game.player import Player
from blackbox.launch.server_log import ServerLog
from blackbox.registry import CHECKS, VERBS
from blackbox.results import Attempt, Failure, Phase, ScenarioResult, StepResult
from blackbox.runner import readiness, requirements
from blackbox.runner.live_log import following
from blackbox.runner.live_setup import LiveSetup
from blackbox.runner.live_steps import parse_steps
from blackbox.runner.masking import MaskedOutput
from blackbox.runner.step_runner import StepRunner, first_frame
from blackbox.runner.step_tree import walk
from blackbox.runner.targets import Target
from blackbox.scenario.config import Config
from blackbox.scenario.model import DEFAULT_ROLE, Settings, Step, TargetSpec
from blackbox.steps.session import ScenarioPlayer, Session


@dataclass(frozen=True, slots=True)
class LiveOptions:
    username: str | None = None  # Without one, a headless player gets a name that the server has not seen.
    folder: Path = field(default_factory=Path.cwd)  # Where programs run, and where baselines are looked for.
    report_dir: Path = Path("reports")  # Where screenshots are written.
    longest_timeout: float = float("inf")  # An upper limit, in seconds, for the config's `timeout`.
    follows_log: bool = True  # Whether the server's log is collected for the `log` check.
    first_client_only: bool = False  # Whether the config's other game clients are left alone.
    role: str = DEFAULT_ROLE  # What a made-up username begins with.
    meets_dialog: bool = False  # Whether a join may end at a dialog that holds the login.
    stop: threading.Event | None = None  # It becomes the session's `stop`, and so also ends the first join.


@dataclass(slots=True)
class PlayedStep:
    """One step that was played, and how it went."""

    written: dict[str, Any]  # The step as the caller gave it.
    results: list[StepResult] = field(default_factory=list)  # Its own, then those of the steps inside it.
    failure: Failure | None = None
    answer: str = ""  # What a step such as `find_block` found out, as JSON.
    doubts: list[Diagnostic] = field(default_factory=list)  # Why it may prove nothing, even if it passed.
    has_acted: bool = False  # It has sent an action, so it may have had effects even if it failed.


class StepsInterrupted(Interrupted):
    """It has the steps that had passed by then, and the interrupted one if that had acted."""

    played: Sequence[PlayedStep] = ()


@dataclass(frozen=True, slots=True)
class LiveScope:
    """What steps read in place of a scenario. Any step may come, so every feed is followed."""

    path: Path
    settings: Settings
    target: TargetSpec
    case: None = None
    version: None = None
    uses: frozenset[str] = frozenset((*VERBS, *CHECKS, "gained"))


class LiveSession:
    """A player outside any scenario, which `Project.live` makes. One thread at a time may play on it.

    Lines and `gained` count from the mark, as in a scenario, also from one call of `play` to the next.
    """

    def __init__(
        self,
        target: Target,
        session: Session,
        output: MaskedOutput,
        allow: frozenset[str],
        setup: LiveSetup | None = None,
        *,
        meets_dialog: bool = False,
    ) -> None:
        self.session = session
        self.actor = session.actors[DEFAULT_ROLE]
        self.player = self.actor.player
        self._target = target
        self._output = output
        self._allow = allow
        self._setup = setup
        self._meets_dialog = meets_dialog
        self._playing = threading.RLock()
        self._is_closed = False
        self.added_players = ExitStack()  # Closing it lets the players of `add_player` go.
        # How far the running step is, if it has said. Any thread may read it, and may call `on_progress`.
        self.progress: events.StepProgressed | None = None
        self.on_progress: Callable[[events.StepProgressed], None] = lambda _: None

    @property
    def usernames(self) -> dict[str, str]:
        """Every player's name, by role."""
        return {role: actor.player.find_name() for role, actor in self.session.actors.items()}

    @property
    def target_description(self) -> str:
        return self._output.text(self._target.description)

    @property
    def server_log(self) -> ServerLog | None:
        """Its lines are not masked."""
        return self._target.server.log

    @property
    def stop(self) -> threading.Event:
        """Set this from any thread to end the current step with Interrupted. Clear it to go on."""
        return self.session.stop

    def enter_world(self) -> None:
        """Join unless the player is in a world, and move the mark. A dead player stays dead."""
        with self._in_use(), self._output.masked_errors():
            if not (self.player.in_world() or (self._meets_dialog and is_held(self.player))):
                options = JoinOptions(stops_at_dialog=self._meets_dialog)
                readiness.bring_into_world(self.player, self._target.server, self.session.sleep, options)
                self.session.note_action()
            self.actor.may_be_offline = False
            self.session.settle()
            self.session.move_mark()

    def add_player(self, role: str) -> "LiveSession":
        """Bring one more player into this session until it ends, for steps with `as: role`.

        The players share one mark, as in a scenario. What is returned is the same session, with the new
        player as its own. Raises InvalidInput if no client is left, and StepFailed if the join is refused.
        """
        session, capacity = self.session, self._target.capacity
        with self._in_use(), self._output.masked_errors(), ExitStack() as leased:
            if role in session.actors:
                raise InvalidInput(f"The player '{role}' is already in the game")
            if capacity is not None and len(session.actors) >= capacity:
                raise InvalidInput(f"No game client is left for '{role}'", hint=self._target.capacity_hint)
            actor = ScenarioPlayer(role, leased.enter_context(self._target.lease({role: None}))[role])
            session.follow_feeds_of(actor)
            try:
                if not actor.player.in_world():
                    readiness.bring_into_world(actor.player, self._target.server, session.sleep)
            except TargetLost as refusal:  # The others may well play on, as on a server that is full.
                raise StepFailed.of(refusal.diagnostics) from None
            actor.player.find_name()  # Every later step needs it, so a player without one must not stay.
            self.added_players.push(leased.pop_all())
            session.add_actor(actor)
        return self.view_of(role)

    def view_of(self, role: str) -> "LiveSession":
        """The same session, in which this role is `player` and takes the steps that have no `as`."""
        view = copy.copy(self)
        view.actor = self.session.actors[role]
        view.player = view.actor.player
        return view

    def play_setup(self) -> Failure | None:
        """Play the config's `setup`, once the player is in a world. A borrowed player has had it already."""
        with self._in_use():
            return self._setup.play_setup() if self._setup else None

    def play_teardown(self) -> Failure | None:
        """Play every step of the config's `teardown`, and return the first failure."""
        with self._in_use():
            return self._setup.play_teardown() if self._setup else None

    def close(self) -> None:
        """End the step that is playing, wait for that, and refuse all further ones."""
        self._is_closed = True
        self.stop.set()
        with self._playing:
            pass

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        with self._playing:
            if self._is_closed:
                raise InvalidInput("The scenario has gone on, and has taken its player back")
            yield

    def parse(self, written: Any, coming: Sequence[str] = ()) -> list[Step]:
        """Check steps, given as JSON values, against the schema without playing them. Raises InvalidInput.

        `coming` has the roles that will be added before the steps are played.
        """
        with self._output.masked_errors():
            usernames = {role: role for role in coming} | self.usernames
            return parse_steps(written, self.actor.role, usernames, self.session.scenario.path.parent)

    def play(self, written: Sequence[Any]) -> list[PlayedStep]:
        """Play steps until one fails. If any is invalid, none is played.

        A failed step is the last of the list. InvalidInput, TargetLost and Interrupted are raised.
        """
        with self._in_use():
            return self._play(written)

    def _play(self, written: Sequence[Any]) -> list[PlayedStep]:
        steps = self.parse(written)
        if self._meets_dialog:
            self.session.joins_before_dialogs = {(id(step.written), DEFAULT_ROLE) for step in walk(steps)}
        try:
            requirements.ensure_server_allows(steps, self._target.server)
        except Unsupported as lack:
            raise InvalidInput.of(lack.diagnostics) from None
        played: list[PlayedStep] = []
        for step, given in zip(steps, written, strict=True):
            played.append(self._play_step(step, given))
            failure = played[-1].failure
            if failure and failure.kind == FailureKind.INTERRUPTED:
                interruption = StepsInterrupted.of([failure.diagnostic])
                interruption.played = played if played[-1].has_acted else played[:-1]
                raise interruption
            if failure:
                break
        return played

    def screenshot(self, folder: Path) -> bytes:
        """Return the player's screen as a PNG, which is also written below `folder`."""
        usual, self.session.report_dir = self.session.report_dir, folder
        try:
            [played] = self.play([{"screenshot": {"name": "screen", "region": "screen", "compare": False}}])
        finally:
            self.session.report_dir = usual
        if played.failure:
            raise StepFailed.of([played.failure.diagnostic])
        picture = played.results[0].picture
        assert picture and picture.actual, "an attached picture has a file"
        return (folder / picture.actual).read_bytes()

    def _play_step(self, step: Step, given: dict[str, Any]) -> PlayedStep:
        session, attempt = self.session, Attempt()
        played = PlayedStep(given, attempt.steps)
        # A listener tells the events of several live players apart by this name.
        record = ScenarioResult("", self.player.find_name(), attempts=[attempt])
        runner = StepRunner(session, record, attempt, self._emit)
        session.last_answer, session.doubts, earlier_action = None, [], session.last_action
        try:
            with self._output.masked_errors():
                runner.play(step, replace(first_frame(session, Phase.STEPS, {}), role=self.actor.role))
        except (StepFailed, Interrupted) as error:
            played.failure = Failure(error.kind, error.diagnostic)
        else:  # A screenshot that differs from its baseline fails its step without raising.
            played.failure = next(iter(attempt.failures), None)
        played.has_acted = session.last_action != earlier_action
        doubts = (doubt for doubt in dict.fromkeys(session.doubts) if doubt.code not in self._allow)
        played.doubts = [self._output.diagnostic(doubt) for doubt in doubts]
        if session.last_answer:
            played.answer = self._output.text(json.dumps(session.last_answer, ensure_ascii=False))
        return played

    def _emit(self, event: events.Event) -> None:
        self._output.emit(event)
        self.progress = event if isinstance(event, events.StepProgressed) else None
        if isinstance(event, events.StepProgressed):
            self.on_progress(event)


def _live_session(
    scope: LiveScope,
    player: Player,
    target: Target,
    options: LiveOptions,
    output: MaskedOutput,
    log_source: LineSource | None,
) -> Session:
    actors = {DEFAULT_ROLE: ScenarioPlayer(DEFAULT_ROLE, player)}
    stop = options.stop or threading.Event()
    return Session(scope, actors, target.server, options.report_dir, output.secrets, stop, log_source)


@contextmanager
def open_session(
    target: Target,
    player: Player,
    config: Config,
    options: LiveOptions,
    output: MaskedOutput,
    flag_variables: Mapping[str, Any],
) -> Iterator[LiveSession]:
    """Put the player into a world, and follow its feeds until the block ends."""
    settings = replace(config.settings, timeout=min(config.settings.timeout, options.longest_timeout))
    scope = LiveScope(options.folder / "live.yaml", settings, config.target)
    with following(target.server.log if options.follows_log else None) as log_source:
        session = _live_session(scope, player, target, options, output, log_source)
        session.follow_feeds()
        setup = LiveSetup(session, target.server, config, flag_variables, output)
        live = LiveSession(target, session, output, config.allow, setup, meets_dialog=options.meets_dialog)
        live.enter_world()
        try:
            with live.added_players:
                yield live
        finally:
            session.put_files_back(is_last=True)


@contextmanager
def borrowed_session(
    paused: Session, role: str, target: Target, output: MaskedOutput
) -> Iterator[LiveSession]:
    """Take over a player of a paused scenario as it is. The scenario's mark and feeds are left alone."""
    scenario, lent = paused.scenario, paused.actors[role]
    scope = LiveScope(scenario.path.with_name("live.yaml"), scenario.settings, scenario.target)
    with following(target.server.log) as log_source:
        options = LiveOptions(report_dir=paused.report_dir)
        session = _live_session(scope, lent.player, target, options, output, log_source)
        session.files_of = paused
        live = LiveSession(target, session, output, frozenset(), meets_dialog=True)
        live.actor.join_options, live.actor.may_be_dead = lent.join_options, lent.may_be_dead
        with suppress(BlackboxError):  # The user's first step will say what is wrong.
            session.follow_feeds()
            live.actor.may_be_offline = not lent.player.in_world()
            session.move_mark()
        try:
            yield live
        finally:
            live.close()
            with suppress(BlackboxError):
                live.actor.release_keys()
