"""The events that the runner sends to its listener, one at a time. The runner itself never prints."""

from collections.abc import Callable
from dataclasses import dataclass

from blackbox.results import RunResult, ScenarioResult, StepResult


@dataclass(frozen=True, slots=True)
class RunStarted:
    run: RunResult  # The result already lists every scenario, each with the outcome `not_run`.
    workers: int = 1
    awaits_version: bool = False  # The first join will add the game's version to `run.target`.


@dataclass(frozen=True, slots=True)
class Progressed:
    """A message about slow work outside any step, such as installing the headless client."""

    message: str


@dataclass(frozen=True, slots=True)
class ScenarioStarted:
    scenario: ScenarioResult
    attempt: int = 1


@dataclass(frozen=True, slots=True)
class StepStarted:
    scenario: ScenarioResult
    step: StepResult


@dataclass(frozen=True, slots=True)
class StepProgressed:
    """A long step says how far it has come. It does so twice a second at most."""

    scenario: ScenarioResult
    step: StepResult
    text: str


@dataclass(frozen=True, slots=True)
class StepFinished:
    scenario: ScenarioResult
    step: StepResult


@dataclass(frozen=True, slots=True)
class ScenarioFinished:
    """A scenario has its outcome. This is also sent for a skipped one, which has no ScenarioStarted."""

    scenario: ScenarioResult


@dataclass(frozen=True, slots=True)
class RunFinished:
    run: RunResult


Event = (
    RunStarted
    | Progressed
    | ScenarioStarted
    | StepStarted
    | StepProgressed
    | StepFinished
    | ScenarioFinished
    | RunFinished
)
Listener = Callable[[Event], None]
