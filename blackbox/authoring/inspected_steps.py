"""Play steps for `inspect` just as `run` would, and look at the players before the teardown."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from blackbox import events
from blackbox.authoring import inspection
from blackbox.authoring.inspection import Inspection
from blackbox.errors import InvalidInput
from blackbox.files import shown_path
from blackbox.registry import CHECKS
from blackbox.results import RunResult
from blackbox.runner.project import Project
from blackbox.runner.scheduler import RunOptions
from blackbox.scenario.findings import TooManyProblems
from blackbox.scenario.loader import Loader, Suite
from blackbox.scenario.reader import read_text
from blackbox.scenario.tree import Map
from blackbox.steps.session import Session

_FOLLOWED = frozenset(name for name, check in CHECKS.items() if check.reads_lines and not check.server)


def step_lines(steps: Sequence[str]) -> list[str]:
    """The values of --step as entries under `steps:`."""
    rows = (step.strip().removeprefix("- ").splitlines() or [""] for step in steps)
    return [f"  {' ' if number else '-'} {row}" for step in rows for number, row in enumerate(step)]


def load_file(project: Project, path: Path) -> Suite:
    if path.is_dir():
        raise InvalidInput(f"--steps takes one scenario file, and {shown_path(path)} is a folder")
    suite = project.load([path])
    if not suite.scenarios:
        raise InvalidInput(f"{shown_path(path)} is not a scenario")
    return suite


def load_steps(project: Project, steps: Sequence[str]) -> Suite:
    loader, scenarios = Loader(project.options), []
    with suppress(TooManyProblems):
        document = read_text("\n".join(["steps:", *step_lines(steps)]), "--step", loader.findings)
        assert isinstance(document, Map), "the text begins with a key"
        scenarios = loader.scenarios_in(
            Path("inspect.yaml"), document, {}, loader.config(project.config_path)
        )
    loader.raise_problems()
    return loader.suite_of(scenarios)


def play(
    project: Project,
    suite: Suite,
    commands: Sequence[str],
    username: str | None,
    listener: events.Listener = lambda _: None,
) -> tuple[RunResult, list[Inspection]]:
    """Play the suite's first scenario, whose doubts do not matter here. Nothing is written to the reports."""
    scenario = suite.scenarios[0]
    first = next(iter(scenario.players))
    if username:
        unique = {role: name for role, name in scenario.unique_usernames.items() if role != first}
        scenario = replace(scenario, players={**scenario.players, first: username}, unique_usernames=unique)
    scenario = replace(scenario, skip=None, strict=False, uses=scenario.uses | _FOLLOWED)
    seen: list[Inspection] = []

    def look(session: Session, has_passed: bool) -> None:
        session.settle()
        for role, actor in session.actors.items():
            player, label = actor.player, role if len(session.actors) > 1 else ""
            feeds = inspection.feeds_by_check(actor.chat, actor.titles, actor.events)
            timeout = scenario.settings.timeout if has_passed else 0
            inspection.wait_until_quiet(partial(inspection.answers, player, feeds), timeout)
            if commands and role == first and has_passed:
                seen.append(inspection.after_commands(player, label, commands, scenario.settings))
            else:
                seen.append(inspection.look(player, label, feeds))

    with TemporaryDirectory(prefix="blackbox-inspect-") as folder:
        options = RunOptions(Path(folder), after_steps=lambda session: look(session, not result.failures))
        scheduler = project.scheduler(options, listener)
        jobs = scheduler.add(replace(suite, scenarios=[scenario], strict=False))
        result = jobs[0].result
        return scheduler.play(jobs), seen
