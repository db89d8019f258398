"""What an agent tells its listener. The texts have their secrets masked, and are still only data."""

from collections.abc import Callable
from dataclasses import dataclass

from blackbox.agent.goal import GoalRun
from blackbox.report.progress_lines import LogPace
from blackbox.results import StepResult
from blackbox.text import plain

_PROGRESS_SECONDS = 10.0


@dataclass(frozen=True, slots=True)
class Thinking:
    """A request has gone to the model."""

    goal_run: GoalRun
    cycle: int


@dataclass(frozen=True, slots=True)
class Said:
    """The model has replied: with the thought behind its call of `tool`, or in words if `tool` is empty."""

    goal_run: GoalRun
    cycle: int
    tool: str
    text: str


@dataclass(frozen=True, slots=True)
class Progressed:
    """A long step says how far it has come."""

    step: StepResult
    text: str


@dataclass(frozen=True, slots=True)
class Played:
    """The reply has been carried out or refused. `text` is what the model is told."""

    goal_run: GoalRun
    tool: str
    text: str
    failed: bool


@dataclass(frozen=True, slots=True)
class TextToCopy:
    """The model hands a text to the user."""

    text: str


@dataclass(frozen=True, slots=True)
class Logged:
    """A line that is neither the model's nor an answer to it, such as "Had to respawn"."""

    text: str


AgentEvent = Thinking | Said | Progressed | Played | TextToCopy | Logged
Listener = Callable[[AgentEvent], None]


def printing(show: Callable[[str], None]) -> Listener:
    """Make the listener of a terminal."""
    pace = LogPace(_PROGRESS_SECONDS)

    def listen(event: AgentEvent) -> None:
        match event:
            case Said(tool=""):
                show(f"[{event.cycle}] {event.text or '(no words)'}")
            case Said():
                show(f"[{event.cycle}] {event.tool}: {event.text}")
            case Progressed() if pace.is_due(event.step):
                show(plain(f"    ... {event.step.title}  ({event.text})"))
            case Played():
                show("\n".join(f"    {line}" for line in event.text.splitlines()))
            case TextToCopy():
                show(f"To copy:\n{event.text}")
            case Logged():
                show(event.text)

    return listen
