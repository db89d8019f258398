"""The live players of a coding agent, with what they last saw and the steps that they have played."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from blackbox.agent import feedback
from blackbox.agent.live import LivePlayer, live_player
from blackbox.agent.mcp.answers import LONGEST_ANSWER
from blackbox.agent.mcp.cancellation import Cancellation
from blackbox.agent.mcp.changes import change_lines, opened_lines
from blackbox.agent.permissions import Permissions
from blackbox.agent.recording import Recording, as_comments
from blackbox.errors import InvalidInput, StepFailed
from blackbox.events import StepProgressed
from blackbox.game.trace_readings import TraceReader
from blackbox.runner.live import PlayedStep, StepsInterrupted
from blackbox.runner.project import Project
from blackbox.scenario.loader import load
from blackbox.scenario.model import DEFAULT_ROLE
from blackbox.scenario.roles import named_roles
from blackbox.seen import PlayerSnapshot
from blackbox.text import quoted

_LONGEST_YAML = LONGEST_ANSWER - 1000  # A scenario that was cut could pass without its checks.


class Players:
    """The first player joins when this is made. `close` lets them all go."""

    def __init__(self, project: Project, permissions: Permissions, *, with_all_clients: bool) -> None:
        self._project = project
        self._permissions = permissions
        self.with_all_clients = with_all_clients
        self._readers: dict[str, TraceReader] = {}
        self._seen: dict[str, PlayerSnapshot] = {}
        self._recording = Recording()
        self._open = ExitStack()
        self._first = self._open.enter_context(
            live_player(project, permissions, with_all_clients=with_all_clients)
        )

    def close(self) -> None:
        self._open.close()

    def one(self, role: str) -> LivePlayer:
        if role not in self._first.session.actors:
            raise InvalidInput(
                f"There is no player {quoted(role)}",
                expected=", ".join(self._first.session.actors),
                hint="A player joins when a step of `run_steps` names it with `as`.",
            )
        return self._first.view_of(role)

    def play(
        self,
        steps: Sequence[dict[str, Any]],
        cancellation: Cancellation,
        on_progress: Callable[[StepProgressed], None],
    ) -> tuple[str, bool]:
        """Return how the steps went and what has changed, and whether they passed."""
        first = self._first
        first.engine.on_progress = on_progress
        earlier = first.usernames
        first.add_players_named_in(steps, self._permissions)
        lines = [
            f"{role} has joined as {name}." for role, name in first.usernames.items() if role not in earlier
        ]
        for role, actor in first.session.actors.items():
            if role not in self._readers:
                self._readers[role] = TraceReader(actor.player, role)
                self._read(role)
        played = self._play_and_record(steps, cancellation)
        lines += [feedback.describe_steps(played, len(steps)), *self._changes()]
        return "\n".join(lines), not played[-1].failure

    def yaml(self) -> str:
        """The steps that have passed since the first player joined, as the text of a scenario's file."""
        if not self._recording.steps:
            raise InvalidInput("No step has passed that a scenario needs", hint="Play some with `run_steps`.")
        text = self._recording.yaml("")
        if len(text) > _LONGEST_YAML:
            hint = "Play a shorter test with `start_over`."
            raise InvalidInput(f"The scenario is longer than {_LONGEST_YAML:,} characters", hint=hint)
        if self._project.mask(text) != text:
            hint = "Write the scenario yourself, with the config's variable in the secret's place."
            raise InvalidInput("The played steps hold a secret, so they are not given back", hint=hint)
        notes = ["Not replayed yet: save this as a file, and confirm it with run_scenarios."]
        if self._project.config.steps.setup:
            notes.append("A replay also plays the config's setup, which run_steps has not played.")
        return as_comments([*notes, *map(self._project.mask, self._warnings_of(text))]) + text

    def _play_and_record(
        self, steps: Sequence[dict[str, Any]], cancellation: Cancellation
    ) -> list[PlayedStep]:
        first = self._first
        try:
            with cancellation.ending_with(first.engine.stop.set):
                played = first.play(steps)
        except StepsInterrupted as interruption:
            self._recording.add(interruption.played, first.usernames)
            first.engine.stop.clear()
            first.stand_still()
            raise
        finally:
            first.engine.stop.clear()
        self._recording.add(played, first.usernames)
        return played

    def _warnings_of(self, text: str) -> list[str]:
        """What the loader doubts in the scenario. A problem may lie in the config, so none is quoted."""
        project = self._project
        with tempfile.TemporaryDirectory(prefix="blackbox-") as folder:
            path = Path(folder, "played.yaml")
            path.write_bytes(text.encode(errors="replace"))
            try:
                scenario = load([path], replace(project.options, config=project.config_path)).scenarios[0]
            except InvalidInput:
                return ["Warning: This does not load as it is. Save it, and call validate_scenarios for why."]
        own = [each for each in scenario.doubts if each.position and each.position.file.endswith(path.name)]
        return [f"Warning: {doubt.title}. {doubt.hint}" for doubt in own]

    def _changes(self) -> list[str]:
        lines = []
        try:
            self._first.session.settle()
            for role in self._readers:
                before, after = self._seen[role], self._read(role)
                whose = f" for {role}" if len(self._readers) > 1 else ""
                changes = [*change_lines(before, after), *opened_lines(before, after)]
                lines += [f"Changed{whose}:" if changes else f"No change was seen{whose}."]
                lines += [f"  {line}" for line in changes]
        except StepFailed as error:  # The steps have been played, and their results must not be lost.
            lines.append(f"What changed could not be read: {error.diagnostic.title}")
        return lines

    def _read(self, role: str) -> PlayerSnapshot:
        self._seen.setdefault(role, PlayerSnapshot(role))
        if reading := self._readers[role].read(has_acted=True):
            self._seen[role] = self._project.mask_snapshot(reading.snapshot())
        return self._seen[role]


def roles_in(steps: Sequence[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys([DEFAULT_ROLE, *(role for step in steps for role in named_roles(step))]))
