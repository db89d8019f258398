"""The errors and warnings of a load, gathered so that they can be shown together."""

from dataclasses import dataclass, field

from blackbox.diagnostics import Diagnostic, Position
from blackbox.errors import InvalidInput
from blackbox.scenario import limits


class TooManyProblems(Exception):
    pass


@dataclass(slots=True)
class Findings:
    # Ordered sets: each case of a file, and each file that includes another, meets the same faults.
    problems: dict[Diagnostic, None] = field(default_factory=dict)
    warnings: dict[Diagnostic, None] = field(default_factory=dict)
    _misread_lines: set[tuple[str, int]] = field(default_factory=set)

    def misread(self, *problems: Diagnostic) -> None:
        """YAML took these lines for something else, so whatever else seems wrong with them is noise."""
        self.add(*problems)
        self._misread_lines.update(_reading_order(problem)[:2] for problem in problems)

    def add(self, *problems: Diagnostic) -> None:
        for problem in problems:
            if _reading_order(problem)[:2] not in self._misread_lines:
                self.problems[problem] = None
        if len(self.problems) >= limits.PROBLEMS:
            raise TooManyProblems

    def error(self, title: str, position: Position | None, hint: str, expected: str = "") -> None:
        self.add(Diagnostic(title, position, expected=expected, hint=hint))

    def warn(self, title: str, position: Position | None, hint: str) -> None:
        if len(self.warnings) < limits.PROBLEMS:
            self.warnings[Diagnostic(title, position, hint=hint)] = None

    def raise_problems(self) -> None:
        if self.problems:
            raise InvalidInput.of(sorted(self.problems, key=_reading_order))


def _reading_order(problem: Diagnostic) -> tuple[str, int, int]:
    place = problem.position
    return (place.file, place.line, place.column) if place else ("", 0, 0)
