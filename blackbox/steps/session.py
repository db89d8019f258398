"""The state that the steps of one attempt share: the players, the mark and the time of the last action.

The mark is the point from which checks count lines and gained items. It moves at the first action after
a check, so that an old message cannot pass for the answer to a new command.
"""

import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from blackbox.client.capabilities import Capability
from blackbox.diagnostics import Diagnostic, Position
from blackbox.errors import Died, Disconnected, Interrupted
from blackbox.game.connection import Address, JoinOptions, Sleep
from blackbox.game.events import EventFeed
from blackbox.game.failures import LoginHeld
from blackbox.game.feed import Feed, LineSource, NumberedHistory, chat_feed
from blackbox.game.player import Player
from blackbox.game.snapshot import ENTITY_RADIUS
from blackbox.launch.changed_files import ChangedFiles
from blackbox.launch.log_history import SinceStart
from blackbox.registry import CHECKS, feeds_read_by
from blackbox.registry.traits import FeedKind
from blackbox.scenario.model import Settings, TargetSpec
from blackbox.scenario.plugin_channels import channels_among
from blackbox.secrets import Secrets
from blackbox.steps.awaited_answer import AwaitedAnswer
from blackbox.steps.player_state import PlayerState, Slot
from blackbox.steps.server_wait import ServerWait
from blackbox.steps.specs import Json
from blackbox.steps.stopping import check_step, is_tidying_up
from blackbox.text import plain, quoted

_LINES_SEARCHED_FOR_DEATH = 10


class SessionScope(Protocol):
    """The part of a scenario that its steps read. A live player has no scenario, and supplies only this."""

    @property
    def path(self) -> Path: ...

    @property
    def case(self) -> str | None: ...

    @property
    def version(self) -> str | None: ...

    @property
    def settings(self) -> Settings: ...

    @property
    def target(self) -> TargetSpec: ...

    @property
    def uses(self) -> frozenset[str]: ...


class ServerControl(Protocol):
    """The steps' access to the server. A scenario that needs more than the config gives does not start."""

    @property
    def version(self) -> str | None: ...

    @property
    def folder(self) -> Path | None: ...

    def address(self) -> Address: ...

    def console(
        self, command: str, seconds: float, sleep: Sleep, awaited: AwaitedAnswer | None = None
    ) -> str: ...

    def answers(self, seconds: float) -> bool | None: ...

    def restart(self, sleep: Sleep) -> None: ...

    def log_since_start(self) -> SinceStart: ...


@dataclass(frozen=True, slots=True)
class TypedLine:
    """A command with its slash, or a chat line, that a step has sent."""

    text: str
    position: Position
    allow: frozenset[str]  # The doubts that the step accepts.
    sent_at: float
    lines_before: int  # How many lines the chat's feed had.
    polls_before: int  # Commands with the same number were sent in a row, with no look at the chat between.

    @property
    def is_command(self) -> bool:
        return self.text.startswith("/")

    @property
    def name(self) -> str:
        return self.text.split()[0]


@dataclass(eq=False)
class ScenarioPlayer:
    """A player together with what one attempt knows about it: its role, its feeds and its earlier items."""

    role: str
    player: Player
    chat: Feed | None = None
    titles: Feed | None = None
    events: dict[str, EventFeed] = field(default_factory=dict)  # By the name of their check.
    inventory_at_mark: list[Slot] = field(default_factory=list)
    entities_at_mark: set[int] = field(default_factory=set)  # Their ids. Only `wealth` needs them.
    typed: list[TypedLine] = field(default_factory=list)
    last_chat_click: float | None = None  # The session's `last_action` after this player's last `click_chat`.
    # Being offline or dead fails the scenario, unless a step has caused it or has checked for it.
    may_be_offline: bool = False
    may_be_dead: bool = False
    join_options: JoinOptions = field(default_factory=JoinOptions)  # Those of its last `join` step.
    stop_sneaking: Callable[[], object] | None = None  # It is set while the verb `sneak` holds the key down.

    def release_keys(self) -> None:
        """A real client outlives the scenario, and must not begin the next one sneaking."""
        stop, self.stop_sneaking = self.stop_sneaking, None
        if stop:
            stop()

    @property
    def feeds(self) -> list[Feed]:
        return [feed for feed in (self.chat, self.titles, *self.events.values()) if feed]

    def raise_if_dead_or_kicked(self) -> None:
        """Raise an error if the player is offline or dead, and the scenario does not expect that."""
        if self.may_be_offline:
            return
        try:
            is_dead = self.player.facts()["dead"]
        except LoginHeld:
            return
        if not is_dead:
            self.may_be_dead = False
        elif not self.may_be_dead:
            raise self.death()

    def death(self) -> Died:
        """The error for an unexpected death, with the server's death message if there is one."""
        recent = [plain(line.text) for line in self.player.recent_chat()[-_LINES_SEARCHED_FOR_DEATH:]]
        name = self.player.find_name()
        # No query gives the cause of death, but the server announces it in a line with the player's name.
        announced = [line for line in recent if name in line and not line.startswith("<")]
        return Died(
            "The player died" + (f": {quoted(announced[-1])}" if announced else ""),
            hint="If the death is what this scenario tests, check it with `expect: {player: {health: 0}}`, "
            "then `respawn: now`.",
        )


@dataclass(eq=False)
class Session:
    """The shared state of one attempt at a scenario."""

    scenario: SessionScope
    actors: Mapping[str, ScenarioPlayer]
    server: ServerControl
    report_dir: Path
    secrets: Secrets
    stop: threading.Event
    log_source: LineSource | None = None
    log: Feed | None = None
    last_action: float = float("-inf")
    checked_since_mark: bool = False
    # The times of day of the last action, from which `not_before` counts, and of the mark.
    acted_at: float = 0.0
    marked_at: float = field(default_factory=time.time)
    # The time of day at which the last action was sent, unless a step that does not act has come since.
    unwatched_since: float | None = None
    last_answer: Mapping[str, Json] | None = None  # The data that the last step found, which the agent reads.
    # If a new player can join, a silence comes from one stalled connection and not from a frozen server.
    new_player_can_join: Callable[[], bool] = lambda: False
    warn: Callable[[Diagnostic], None] = lambda _: None
    doubts: list[Diagnostic] = field(default_factory=list)  # Those of this attempt that no step accepts.
    # The joins that may end at a dialog, each as the `id` of its step's `written` and the player's role.
    joins_before_dialogs: set[tuple[int, str]] = field(default_factory=set)
    files_of: "Session | None" = None  # A paused scenario, which puts back the files that this one changes.
    # The trace reads the players when the server has caught up, and while a step waits for its target.
    on_caught_up: Callable[[], None] = lambda: None
    on_waiting: Callable[[], None] = lambda: None
    # For a verb and its player, the agent makes a function that raises CutShort when the player is in danger.
    danger_check: Callable[[str, Player], Callable[[], None]] = lambda _verb, _player: lambda: None
    _last_handled_action: float = float("-inf")
    _files: ChangedFiles | None = None

    def __post_init__(self) -> None:
        players = [actor.player for actor in self.actors.values()]
        self.server_wait = ServerWait(
            players, self.sleep, self.server.answers, self.new_player_can_join, self.warn
        )

    @property
    def files(self) -> ChangedFiles:
        """The server's files. Whoever made the session calls `put_files_back` at its end."""
        if self.files_of:
            return self.files_of.files
        if self._files is None:
            assert self.server.folder, "`lacks` is asked before a scenario starts"
            self._files = ChangedFiles(self.server.folder, lambda note: self.warn(Diagnostic(note)))
        return self._files

    def put_files_back(self, *, is_last: bool) -> None:
        if self._files and is_last:
            self._files.close()
        elif self._files:
            self._files.put_back()

    def follow_feeds(self) -> None:
        """Start to collect lines, but only from the feeds that the scenario's verbs and checks read."""
        for actor in self.actors.values():
            self.follow_feeds_of(actor)
        if FeedKind.LOG in feeds_read_by(self.scenario.uses) and self.log_source:
            self.log = Feed(self.log_source)

    def follow_feeds_of(self, actor: ScenarioPlayer) -> None:
        feeds = feeds_read_by(self.scenario.uses)
        is_drawn = not actor.player.can(Capability.GAME_WINDOW)
        if FeedKind.CHAT in feeds or (FeedKind.DRAWN_CHAT in feeds and is_drawn):
            actor.chat = chat_feed(actor.player)
        if FeedKind.TITLES in feeds and actor.player.can(Capability.TITLES):
            actor.titles = Feed(NumberedHistory(actor.player, titles=True))
        if FeedKind.EVENTS in feeds and actor.player.can(Capability.EVENTS):
            self._follow_events(actor)

    def add_actor(self, actor: ScenarioPlayer) -> None:
        """Take in a player who has just joined. Its checks count from now, and the others keep their mark."""
        self.actors = {**self.actors, actor.role: actor}
        self.server_wait.players = [*self.server_wait.players, actor.player]
        self.note_action(self.acted_at)
        self.settle()
        self._remember_inventory(actor)
        for feed in actor.feeds:
            feed.move_mark()

    def _follow_events(self, actor: ScenarioPlayer) -> None:
        for name, check in CHECKS.items():
            if check.feed is FeedKind.EVENTS and name in self.scenario.uses:
                actor.events[name] = EventFeed(actor.player, name)
        for channel in channels_among(self.scenario.uses):
            actor.events["plugin_message"].register(channel, from_the_start=True)

    def sleep(self, seconds: float) -> None:
        """Sleep, and raise Interrupted as soon as the run is stopped, or the step is past a limit."""
        if is_tidying_up():
            time.sleep(max(seconds, 0))
            return
        if self.stop.wait(seconds) if seconds > 0 else self.stop.is_set():
            raise Interrupted("The run was interrupted")
        check_step()

    @property
    def unknown_command_wordings(self) -> tuple[str, ...]:
        spec = self.scenario.target.server
        return spec.unknown_command if spec else ()

    def has_handled(self, sent_at: float) -> bool:
        """Whether a step has waited for the server to handle the action that was sent at this time."""
        return sent_at <= self._last_handled_action

    def note_action(self, began: float | None = None) -> None:
        """Note that an action has ended. `began` is the time of day from which it may have had an effect."""
        self.last_action = time.monotonic()
        self.acted_at = began or time.time()

    @property
    def settled_at(self) -> float:
        """The earliest time at which the game's state is trusted after the last action."""
        return self.last_action + self.scenario.settings.settle

    def settle(self, timeout: float = 0.0) -> None:
        """Wait until the server has handled the last action, and the `settle` setting's time has passed.

        The server may stall for the scenario's timeout, or for `timeout` if that is longer.
        """
        action, settings = self.last_action, self.scenario.settings
        if action > self._last_handled_action:
            self.server_wait.catch_up(settings.settle, max(timeout, settings.timeout))
            self._last_handled_action = action
        self.sleep(self.settled_at - time.monotonic())
        self.on_caught_up()

    def move_mark(self) -> None:
        """Make checks count lines and gained items from this moment on."""
        self.checked_since_mark = False
        # The server's log goes on without the players, and a teardown may check it after they are lost.
        actors = () if self.server_wait.has_given_up else self.actors.values()
        if self.scenario.uses & {"gained", "wealth"} and actors:
            self.settle()
            for actor in actors:
                self._remember_inventory(actor)
        for feed in (self.log, *(feed for actor in actors for feed in actor.feeds)):
            if feed:
                feed.move_mark()
        self.marked_at = time.time()
        self.acted_at = self.acted_at or self.marked_at

    def _remember_inventory(self, actor: ScenarioPlayer) -> None:
        state = PlayerState(actor.player)
        try:
            # The tooltips are read here, because the slots will hold other items by the time of the check.
            actor.inventory_at_mark = [
                Slot(slot.index, state.detailed(slot), None) for slot in state.inventory
            ]
            if "wealth" in self.scenario.uses:
                actor.entities_at_mark = {each.entity_id for each in actor.player.entities(ENTITY_RADIUS)}
        except Disconnected as error:
            if not (actor.may_be_offline or isinstance(error, LoginHeld)):
                raise
            # An offline player's inventory cannot be read, so the one from the previous mark stays.
