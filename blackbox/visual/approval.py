"""Choosing candidates by name, and making baselines of them. Nothing else writes a baseline."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath

from blackbox.diagnostics import Diagnostic
from blackbox.errors import InvalidInput
from blackbox.files import shown_path, write_atomically
from blackbox.text import did_you_mean
from blackbox.visual.candidates import Candidate


@dataclass(frozen=True, slots=True)
class Promotion:
    baseline: Path
    candidates: Sequence[Candidate]  # Merged reports may hold several for one baseline. The newest is last.

    def carry_out(self) -> None:
        try:
            write_atomically(self.baseline, self.candidates[-1].content())
            for candidate in self.candidates:
                candidate.remove()
        except OSError as error:
            raise InvalidInput(
                f"Approving {shown_path(self.baseline)} failed: {error.strerror}",
                hint="Its folder and the report folder must be writable.",
            ) from error


def select(waiting: Sequence[Candidate], names: Sequence[str]) -> list[Candidate]:
    """All candidates, or those that the names stand for."""
    named = {candidate for name in names for candidate in _named(waiting, name)}
    return [candidate for candidate in waiting if candidate in named or not names]


def plan(chosen: Sequence[Candidate]) -> list[Promotion]:
    """Check every candidate first, so that one bad one leaves all baselines as they were."""
    by_baseline: dict[Path, list[Candidate]] = {}
    problems: list[Diagnostic] = []
    for candidate in sorted(chosen, key=lambda candidate: candidate.record.created):
        try:
            candidate.content()
            by_baseline.setdefault(candidate.baseline().path, []).append(candidate)
        except InvalidInput as error:
            problems += error.diagnostics
    if problems:
        raise InvalidInput.of(problems)
    return [Promotion(baseline, by_baseline[baseline]) for baseline in sorted(by_baseline)]


def _named(waiting: Sequence[Candidate], name: str) -> list[Candidate]:
    typed = PureWindowsPath(name).as_posix()  # Takes either kind of slash, and drops a leading "./".
    found = [candidate for candidate in waiting if typed in _full_names(candidate)] or [
        candidate
        for candidate in waiting
        if any(full.endswith(f"/{typed}") for full in _full_names(candidate))
    ]
    if not found:
        screenshots = [candidate.record.screenshot for candidate in waiting]
        raise InvalidInput(
            f"No candidate is named '{name}'",
            seen="\n".join(candidate.name for candidate in waiting) or "no candidates at all",
            hint=did_you_mean(name, screenshots),
        )
    scenarios = {candidate.record.scenario for candidate in found}
    if len(scenarios) > 1 or len({candidate.record.profile for candidate in found}) > 1:
        raise InvalidInput(
            f"'{name}' fits candidates of several {'scenarios' if len(scenarios) > 1 else 'profiles'}",
            seen="\n".join(candidate.name for candidate in found),
            hint="Give the full name of each one to approve.",
        )
    return found


def _full_names(candidate: Candidate) -> list[str]:
    """With and without the profile; its case's or scenario's folder; its scenario's file."""
    record = candidate.record
    return [
        candidate.name,
        candidate.name.removesuffix(f".{record.profile}"),
        str(PurePosixPath(candidate.name).parent),
        str(record.scenario),
    ]
