"""The results of a run. The runner fills in these classes, and every report is made from them alone.

Text from the game keeps its § codes, so that reports can show its colours. The attributes have the names
of their keys in results.json, which `report/results_json.py` lists.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from blackbox.diagnostics import Diagnostic, Position
from blackbox.doubts import Doubt
from blackbox.errors import ExitCode, FailureKind
from blackbox.seen import PlayerSnapshot
from blackbox.target_descriptions import joined_targets
from blackbox.trace import Trace

if TYPE_CHECKING:  # A run should not wait for it.
    from blackbox.hunt_results import HuntReport

REPORT_DIR = Path("reports")


class Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    ERROR = "error"  # The client was lost or cannot do the step, so nothing is known of the plugin.
    SKIPPED = "skipped"
    NOT_RUN = "not_run"  # The run ended before its turn.


class Phase(StrEnum):
    """The parts of a scenario, in the order in which they are played."""

    SETUP = "setup"
    STEPS = "steps"
    TEARDOWN = "teardown"


class PictureVerdict(StrEnum):
    """What came of comparing a screenshot with its baseline."""

    MATCHED = "matched"
    DIFFERENT = "different"
    MISSING = "missing"  # There is no baseline yet.
    ATTACHED = "attached"  # The screenshot is only shown in the report, and was not compared.
    UNUSABLE = "unusable"  # The screenshot cannot be compared, for example because it is blank.


# The result classes also take plain strings, and turn them into members with these tables. An unknown
# string is kept as it is, because a results.json from a newer blackbox may hold one.
_FAILURE_KINDS: dict[str, FailureKind] = {kind: kind for kind in FailureKind}
_PHASES: dict[str, Phase] = {phase: phase for phase in Phase}
_PICTURE_VERDICTS: dict[str, PictureVerdict] = {verdict: verdict for verdict in PictureVerdict}


@dataclass(slots=True)
class Failure:
    """One thing that went wrong in an attempt."""

    kind: FailureKind | str
    diagnostic: Diagnostic

    def __post_init__(self) -> None:
        self.kind = _FAILURE_KINDS.get(self.kind, self.kind)


@dataclass(slots=True)
class Exchange:
    """A request and its reply. Of a query that a step repeats, only the last is kept, with a count."""

    action: str
    params: dict[str, Any]
    reply: str  # The body as it arrived, cut short where it is long.
    seconds: float
    times: int = 1


@dataclass(slots=True)
class Picture:
    """A screenshot, or the text of a `snapshot`. `expected`, `actual` and `diff` are paths in the report."""

    name: str
    verdict: PictureVerdict | str
    actual: str | None = None
    expected: str | None = None
    diff: str | None = None
    size: tuple[int, int] = (0, 0)
    differing_pixels: int = 0
    areas: list[tuple[int, int, int, int]] = field(default_factory=list)  # x, y, width, height
    candidate: str | None = None  # The name that `blackbox approve` takes, when there is one to approve.
    drawn: bool = False  # Whether blackbox drew it from the headless client's state.
    text: str = ""  # What it shows, as YAML. Only a snapshot or a drawn picture that did not match has it.
    changes: list[str] = field(default_factory=list)  # How that differs from the approved text.
    is_snapshot: bool = False  # It is text alone, and has no files.

    def __post_init__(self) -> None:
        self.verdict = _PICTURE_VERDICTS.get(self.verdict, self.verdict)


@dataclass(slots=True)
class StepResult:
    """One play of one step. `sights` holds what each player saw, if the step failed."""

    phase: Phase | str
    verb: str
    title: str  # The step's label, or its verb and value.
    position: Position
    player: str = ""  # Empty when the scenario has one player.
    depth: int = 0  # Steps inside include, repeat, together or eventually follow it, one level deeper.
    outcome: Outcome = Outcome.NOT_RUN
    started: float = 0.0  # Seconds since the attempt began.
    seconds: float = 0.0
    exchanges: list[Exchange] = field(default_factory=list)
    failure: Failure | None = None
    picture: Picture | None = None
    sights: list[PlayerSnapshot] = field(default_factory=list)
    # What each player saw, as indexes into the snapshots of the attempt's trace.
    before: list[int] = field(default_factory=list)
    after: list[int] = field(default_factory=list)
    progress: str = ""  # The last that a long step has said about how far it is.

    def __post_init__(self) -> None:
        self.phase = _PHASES.get(self.phase, self.phase)


@dataclass(slots=True)
class Attempt:
    """One play of a scenario. Each retry is another attempt."""

    outcome: Outcome = Outcome.NOT_RUN
    seconds: float = 0.0
    steps: list[StepResult] = field(default_factory=list)
    # The failures in order, including those that belong to no step, such as a refused login.
    failures: list[Failure] = field(default_factory=list)
    server_log: list[str] = field(default_factory=list)
    trace: Trace | None = None
    manual_steps: list[str] = field(default_factory=list)  # The verbs that were played by hand in a pause.
    paused_seconds: float = 0.0  # They are not counted in `seconds`, nor in the times of the steps.


class ScenarioKey(NamedTuple):
    """What identifies a scenario from one run to the next."""

    file: str
    case: str | None
    version: str | None = None

    def __str__(self) -> str:
        return " ".join([self.file, *(f"[{part}]" for part in (self.case, self.version) if part is not None)])


@dataclass(frozen=True, slots=True)
class ShardLabel:
    """Which part of which split a run has played."""

    number: int
    count: int
    selection: str  # A digest of all the scenarios that were split, which is the same on every machine.

    def __post_init__(self) -> None:
        if not 1 <= self.number <= self.count < 1_000_000:
            raise ValueError(f"{self} is not a shard")

    def __str__(self) -> str:
        return f"{self.number}/{self.count}"


@dataclass(slots=True)
class ScenarioResult:
    """One scenario, or one of its cases. The last attempt decides its outcome."""

    file: str
    name: str  # The name includes the case, the version and the repetition: "Buy [vip] [1.12.2] #2".
    case: str | None = None
    description: str = ""
    tags: list[str] = field(default_factory=list)
    outcome: Outcome = Outcome.NOT_RUN
    reason: str = ""  # Why it was skipped or not run.
    attempts: list[Attempt] = field(default_factory=list)
    doubts: list[Diagnostic] = field(default_factory=list)  # Those that no `allow` accepts.
    version: str | None = None  # The Minecraft version, if the scenario is one of a matrix.

    @property
    def key(self) -> ScenarioKey:
        return ScenarioKey(self.file, self.case, self.version)

    @property
    def was_refused(self) -> bool:
        """Whether its version's server could not be set up. Outside a matrix, that ends the command."""
        is_unplayed = not any(attempt.steps for attempt in self.attempts)
        return (
            bool(self.version) and is_unplayed and any(f.kind == FailureKind.INVALID for f in self.failures)
        )

    @property
    def seconds(self) -> float:
        return sum(attempt.seconds for attempt in self.attempts)

    @property
    def flaky(self) -> bool:
        return self.outcome is Outcome.PASSED and len(self.attempts) > 1

    @property
    def failures(self) -> list[Failure]:
        return self.attempts[-1].failures if self.attempts else []


@dataclass(slots=True)
class ServerLogExcerpt:
    """What a server that blackbox started logged before the first scenario, or while it was stopping."""

    server: str
    period: str  # start or stop
    lines: list[str]


@dataclass(slots=True)
class RunResult:
    """A whole run, which is what results.json holds."""

    target: str  # A description of the clients and the server, with the game's version if it is known.
    started: str  # ISO 8601, with the UTC offset.
    seconds: float = 0.0
    scenarios: list[ScenarioResult] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)  # They include the doubts of the scenarios.
    interrupted: bool = False
    strict: bool = False  # Whether a doubt that belongs to no scenario fails the run.
    server_logs: list[ServerLogExcerpt] = field(default_factory=list)
    gaps: list[Diagnostic] = field(default_factory=list)  # Why the results are incomplete, and so not green.
    shards: list[ShardLabel] = field(default_factory=list)  # It is empty if the run is a whole one.
    # Scenarios that are not listed, but that `--last-failed` still has to play.
    pending: list[ScenarioKey] = field(default_factory=list)
    matrix: list[str] = field(default_factory=list)  # The config's versions, if only some were played.
    hunt: "HuntReport | None" = None  # In the results of a hunt, whose findings are the scenarios.
    # The folder that `blackbox approve` takes without a flag, for the reports' hints. It is not stored.
    default_report_dir: Path = field(default=REPORT_DIR, compare=False)

    @property
    def doubts(self) -> list[Diagnostic]:
        """The doubts that belong to no scenario."""
        owned = {doubt for scenario in self.scenarios for doubt in scenario.doubts}
        return [warning for warning in self.warnings if warning.code and warning not in owned]

    @property
    def failing_doubts(self) -> list[Diagnostic]:
        """The doubts for which the run as a whole fails."""
        # While shards are missing, one of them may have played something.
        is_part = any(shard.count > len(self.shards) for shard in self.shards)
        return [
            each for each in self.doubts if self.strict and not (is_part and each.code == Doubt.ALL_SKIPPED)
        ]

    @property
    def to_play_again(self) -> list[ScenarioKey]:
        """The scenarios that failed, and those that the run did not get to."""
        done = (Outcome.PASSED, Outcome.SKIPPED)
        failed = (scenario.key for scenario in self.scenarios if scenario.outcome not in done)
        return list(dict.fromkeys([*failed, *self.pending]))

    @property
    def is_all_skipped(self) -> bool:
        return self.count(Outcome.SKIPPED) == len(self.scenarios) > 0

    def count(self, outcome: Outcome) -> int:
        return sum(scenario.outcome is outcome for scenario in self.scenarios)

    def add(self, other: "RunResult", *, in_parallel: bool = False) -> None:
        """Merge another run into this one. The time of runs that played in parallel is not added up."""
        self.target = joined_targets([self.target, other.target])
        self.seconds = (
            max(self.seconds, other.seconds) if in_parallel else round(self.seconds + other.seconds, 3)
        )
        self.scenarios += other.scenarios
        self.warnings = list(dict.fromkeys([*self.warnings, *other.warnings]))
        self.server_logs += other.server_logs
        self.interrupted |= other.interrupted
        self.strict |= other.strict
        self.hunt = self.hunt or other.hunt
        self.gaps = list(dict.fromkeys([*self.gaps, *other.gaps]))
        self.pending = list(dict.fromkeys([*self.pending, *other.pending]))
        self.drop_outdated_doubts()

    def drop_outdated_doubts(self) -> None:
        """One part of a run, such as a shard, may have skipped everything while another has not."""
        if not self.is_all_skipped:
            self.warnings = [warning for warning in self.warnings if warning.code != Doubt.ALL_SKIPPED]

    @property
    def exit_code(self) -> ExitCode:
        kinds = {failure.kind for scenario in self.scenarios for failure in scenario.failures}
        if self.interrupted or FailureKind.INTERRUPTED in kinds:
            return ExitCode.INTERRUPTED
        if FailureKind.LOST in kinds or (self.hunt and self.hunt.has_lost_the_server):
            return ExitCode.LOST
        # A hunt that has checked nothing is an error, and 1 would say that it has findings.
        if self.hunt and self.hunt.has_checked_nothing:
            return ExitCode.INVALID
        if any(scenario.was_refused for scenario in self.scenarios):
            return ExitCode.INVALID
        if self.gaps:
            return ExitCode.FAILED
        is_green = all(scenario.outcome in (Outcome.PASSED, Outcome.SKIPPED) for scenario in self.scenarios)
        return ExitCode.PASSED if is_green and not self.failing_doubts else ExitCode.FAILED
