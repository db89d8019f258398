"""The live player of a language model: a session of the engine, behind the permissions that it was given."""

import copy
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from blackbox.agent.chat_limits import keep_pace_of_batch
from blackbox.agent.echo_filter import EchoFilter
from blackbox.agent.permissions import PROGRAM_SECONDS, Permissions
from blackbox.errors import BlackboxError, InvalidInput
from blackbox.game.player import Player
from blackbox.results import REPORT_DIR
from blackbox.runner.live import LiveOptions, LiveSession, PlayedStep
from blackbox.runner.project import Project
from blackbox.scenario.model import Step
from blackbox.scenario.roles import named_roles

MOST_PLAYERS = 4
_ROLE = re.compile("[a-z][a-z0-9_]{0,15}")


class LivePlayer:
    def __init__(self, project: Project, engine: LiveSession, permissions: Permissions) -> None:
        self.project = project
        self.engine = engine  # It checks no permissions, so a model's steps must go through `play`.
        self.session = engine.session
        self.player = engine.player
        self.permissions = permissions
        self.echo_filter = EchoFilter()
        self._watch(self.player)

    def _watch(self, player: Player) -> None:
        def on_send(action: str, params: Mapping[str, Any]) -> None:
            keep_pace_of_batch(player, action, params, self.session.sleep)
            self.echo_filter.note(action, params)

        player.on_send = on_send

    @property
    def usernames(self) -> dict[str, str]:
        """Each player's name, by role."""
        return self.engine.usernames

    def view_of(self, role: str) -> "LivePlayer":
        """The same session, to observe another of its players."""
        view = copy.copy(self)
        view.engine = self.engine.view_of(role)
        view.player = view.engine.player
        return view

    def add_players_named_in(self, written: Sequence[Any], permissions: Permissions) -> None:
        """Let each new role of these steps join, unless a step is invalid or not allowed."""
        named = dict.fromkeys(role for step in written for role in named_roles(step))
        coming = [role for role in named if role not in self.session.actors]
        if not coming:
            return
        if not permissions.control:
            raise InvalidInput("Another player is not allowed", hint="It needs --allow-control.")
        if len(self.session.actors) + len(coming) > MOST_PLAYERS:
            raise InvalidInput(f"There can be {MOST_PLAYERS} players", seen=", ".join(self.session.actors))
        if not all(map(_ROLE.fullmatch, coming)):
            raise InvalidInput("A role is a short word in lower case, such as friend")
        self._check(self.engine.parse(written, coming), permissions)
        for role in coming:
            self._watch(self.engine.add_player(role).player)

    def stand_still(self) -> None:
        """Stop a walk or a dig that an interruption may have left going."""
        if self.permissions.control:
            with suppress(BlackboxError):
                self.player.do.try_stand_still()

    def send_own_commands(self, commands: Sequence[str]) -> None:
        """Send the user's commands. They need no permission, and are not logged: they may hold a password."""
        for command in commands:
            self.player.do.command(command)
            self.session.note_action()
            self.session.settle()

    def read(self, written: Any, permissions: Permissions | None = None) -> list[Step]:
        """Check steps, given as JSON values, against the schema and the permissions. Raises InvalidInput."""
        steps = self.engine.parse(written)
        self._check(steps, permissions or self.permissions)
        return steps

    def _check(self, steps: Sequence[Step], permissions: Permissions) -> None:
        for step in steps:
            permissions.check(step, self.session.scenario.settings.timeout)

    def play(self, written: Sequence[Any], permissions: Permissions | None = None) -> list[PlayedStep]:
        """Play steps as `LiveSession.play` does, but none if any of them is not allowed."""
        self.read(written, permissions)
        return self.engine.play(written)


@contextmanager
def live_player(
    project: Project,
    permissions: Permissions,
    username: str | None = None,
    stop: threading.Event | None = None,
    report_dir: Path = REPORT_DIR,
    *,
    with_all_clients: bool = False,
) -> Iterator[LivePlayer]:
    """Put one player into a world for a model. `stop` ends the join, and later a step."""
    options = LiveOptions(
        username,
        stop=stop,
        report_dir=report_dir,
        folder=permissions.workspace or Path.cwd(),
        longest_timeout=PROGRAM_SECONDS,
        # The config's steps may check the log. The model needs its permission for that either way.
        follows_log=permissions.console or bool(project.config.steps.setup or project.config.steps.teardown),
        first_client_only=not with_all_clients,
    )
    with project.live(options) as engine:
        yield LivePlayer(project, engine, permissions)
