"""The tools of `blackbox mcp`. The docstring of each is what the coding agent reads."""

import json
import tempfile
import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from mcp.server.mcpserver import Image
from mcp.server.mcpserver.exceptions import ToolError

from blackbox import events
from blackbox.agent.mcp import examples, hunts, reference, runs
from blackbox.agent.mcp.answers import GAME_TEXT, bounded, with_game_text
from blackbox.agent.mcp.cancellation import Cancellation
from blackbox.agent.mcp.disclosure import Disclosure
from blackbox.agent.mcp.players import Players, roles_in
from blackbox.agent.mcp.traces import Traces
from blackbox.agent.observation import observe
from blackbox.agent.permissions import Permissions
from blackbox.agent.scenario_files import ScenarioFiles
from blackbox.errors import BlackboxError, InvalidInput
from blackbox.hunt.outcome import HuntListener
from blackbox.hunt.plan import HuntOptions
from blackbox.hunt.reported import FOLDER, hunt_and_report
from blackbox.hunt.safety import require_own_server
from blackbox.report.recorder import Recorder
from blackbox.results import REPORT_DIR
from blackbox.runner.project import Project
from blackbox.runner.scheduler import RunOptions
from blackbox.scenario.model import DEFAULT_ROLE
from blackbox.trace import TraceMode


class Tools:
    def __init__(self, project: Project, permissions: Permissions, *, allow_remote: bool = False) -> None:
        self.cancellation = Cancellation()  # That of the running call.
        self.on_progress: Callable[[events.StepProgressed], None] = lambda _: None  # Also the running call's.
        self._project = project
        self._permissions = permissions
        self._allow_remote = allow_remote
        self._files = ScenarioFiles(project, permissions)
        self._shown = Disclosure(project, permissions)
        self._players: Players | None = None

    def observe(self, player: str = DEFAULT_ROLE) -> str:
        """What a player sees now: position, inventory, open menu, chat, sidebar, entities and blocks."""
        seen = observe(self._in_game().one(player))
        return json.dumps({**seen, "notice": GAME_TEXT}, ensure_ascii=False).encode(errors="replace").decode()

    def run_steps(
        self, steps: list[dict[str, Any]], as_yaml: bool = False, start_over: bool = False
    ) -> str | list[str]:
        """Play steps until one fails, and tell what has changed since the last call. The players stay.

        `reference` lists the verbs and checks. The first player's role is "player". A step with "as": "bob"
        is played by bob, who joins when first named. ${player} and ${players.bob} are usernames. Other
        variables, `include`, `when` and ~ coordinates work only in a scenario's file.

        `as_yaml` also returns, as a scenario's file, every step that has passed since the first player
        joined. `steps` may then be empty. `start_over` first forgets those steps, and brings new headless
        players: use it after exploring, to record a clean test.
        """
        if not (steps or as_yaml or start_over):
            raise InvalidInput("There are no steps to play")
        if start_over and as_yaml and not steps:
            hint = "Ask for `as_yaml` first, and `start_over` in the next call."
            raise InvalidInput("`start_over` would forget the steps before they are given back", hint=hint)
        if start_over:
            self.close()
        answers = []
        if steps:
            text, has_passed = self._play(steps)
            if as_yaml and not has_passed:
                text += "\nFor the YAML of the steps that have passed, call again with no steps."
            answers.append(self._answer(text, has_passed=has_passed))
        if as_yaml:
            try:
                answers.append(self._in_game().yaml())
            except InvalidInput as error:  # The steps have been played, and must not be sent again.
                raise ToolError("\n\n".join([*answers, f"No YAML: {self.explain(error)}"])) from None
        return answers if answers[1:] else next(iter(answers), "The played steps are forgotten.")

    def screenshot(self, player: str = DEFAULT_ROLE) -> Image:
        """A picture of a player's screen. For a headless player it is drawn from its state."""
        with tempfile.TemporaryDirectory(prefix="blackbox-") as scratch:
            return Image(data=self._in_game().one(player).engine.screenshot(Path(scratch)), format="png")

    def reference(self, topic: str = "steps") -> str:
        """Explain the scenario language.

        `topic` is steps, checks, matchers, scenario (the file's format and its variables), doubts or
        actions. The name of a verb, a check or a raw action gives all its keys and an example.
        """
        return reference.text_of(topic)

    def examples(self, name: str = "") -> str:
        """List the example scenarios, or return the one with this name."""
        return examples.text_of(name) if name else examples.index()

    def validate_scenarios(self, paths: list[str]) -> str:
        """Check scenario files, or folders of them, without playing them."""
        suite = self._files.load(paths)
        warnings = [f"Warning: {warning.render()}" for warning in suite.warnings]
        if suite.failing_doubts:
            raise ToolError("\n\n".join([*warnings, "Strict mode is on, and does not accept a doubt."]))
        return self._fitted("\n\n".join([*warnings, f"{len(suite.scenarios)} valid."]))

    def run_scenarios(self, paths: list[str], trace: bool = False) -> str:
        """Play scenario files or folders, and write the reports. `run_steps` starts over after it.

        A headless scenario that fails keeps its trace for `read_trace`. With `trace`, every scenario does.
        """
        defaults, reports = self._project.config.run, self._reports
        with Recorder(reports) as recorder, self._project.masked_errors():
            recorder.withdraw_earlier()
            suite = self._files.load(paths)
            for scenario in suite.scenarios:
                runs.refuse_what_is_not_allowed(scenario, suite.secrets, self._project, self._permissions)
            self.close()  # A real client, or the port of a started server, cannot be shared.
            mode = TraceMode.ON if trace else TraceMode.FAILED
            options = RunOptions(reports, defaults.retries or 0, workers=defaults.workers or 1, trace=mode)

            def listen(event: events.Event) -> None:
                recorder(event)
                if isinstance(event, events.StepProgressed):
                    self.on_progress(event)

            scheduler = self._project.scheduler(options, listen)
            jobs = scheduler.add(suite)
            recorder.begin(scheduler.result)
            with self.cancellation.ending_with(scheduler.interrupt):
                result = scheduler.play(jobs)
            recorder.finish(result)
        return self._answer(runs.run_text(result, reports, self._shown), has_passed=not result.exit_code)

    def read_trace(
        self, scenario: str = "", from_step: int = 1, after_step: int | None = None, of_hunt: bool = False
    ) -> str:
        """Show what each step of a scenario changed in the last run, or with `of_hunt` in the last hunt.

        Without `scenario`, list the scenarios. Name one by its file, its name or its number, such as "#2".
        With `after_step`, show all that the players saw after that step.
        """
        reports = self._reports / FOLDER if of_hunt else self._reports
        traces = Traces(reports, self._permissions, self._shown)
        if not scenario:
            return self._answer(traces.index())
        if after_step is None:
            return self._answer(traces.steps(scenario, from_step))
        return self._answer(traces.sight(scenario, after_step))

    def hunt(self, plan: HuntOptions, listener: HuntListener) -> str:
        """The server wraps this in a tool that reports progress."""
        hunts.refuse_without_switches(self._project, self._permissions)
        if not self._allow_remote:
            require_own_server(self._project.config.target)
        self.close()  # A hunt may reset the server.
        reports = self._reports / FOLDER
        stop = threading.Event()
        plan = replace(plan, stop=stop)
        with self.cancellation.ending_with(stop.set):
            run = hunt_and_report(self._project, plan, reports, listener, allow_remote=self._allow_remote)
        return self._answer(hunts.hunt_answer(run, reports), has_passed=not run.exit_code)

    def close(self) -> None:
        players, self._players = self._players, None
        if players:
            players.close()

    def explain(self, error: BlackboxError) -> str:
        return "\n\n".join(self._shown.diagnostic(each).render() for each in error.diagnostics)

    @property
    def _reports(self) -> Path:
        return self._project.config.run.report_dir or REPORT_DIR

    def _fitted(self, text: str) -> str:
        return bounded(self._project.mask(text))  # A secret that was cut in two would not be found.

    def _answer(self, text: str, *, has_passed: bool = True) -> str:
        answer = self._fitted(with_game_text(text))
        if not has_passed:
            raise ToolError(answer)
        return answer

    def _in_game(self, *, with_all_clients: bool = False) -> Players:
        if self._players is None:
            self._players = Players(self._project, self._permissions, with_all_clients=with_all_clients)
        return self._players

    def _play(self, steps: list[dict[str, Any]]) -> tuple[str, bool]:
        # The other game clients need not be running until a step names a second player.
        needs_all = len(self._project.config.target.clients) > 1 and len(roles_in(steps)) > 1
        note = ""
        if needs_all and self._players and not self._players.with_all_clients:
            self.close()
            note = "To take in the other game clients, run_steps has started over.\n"
        players = self._in_game(with_all_clients=needs_all)
        text, has_passed = players.play(steps, self.cancellation, self.on_progress)
        return note + text, has_passed
