"""Tell a model in a few lines how its steps went."""

from collections.abc import Iterable, Sequence

from blackbox.diagnostics import Diagnostic
from blackbox.runner.live import PlayedStep
from blackbox.text import shortened

_LONGEST_PART = 900


def describe_problems(diagnostics: Iterable[Diagnostic]) -> str:
    lines = []
    for problem in diagnostics:
        parts = {"expected": problem.expected, "seen": problem.seen, "try": problem.hint}
        lines += [
            problem.title,
            *(f"  {name}: {shortened(text, _LONGEST_PART)}" for name, text in parts.items() if text),
        ]
    return "\n".join(lines)


def describe_steps(played: Sequence[PlayedStep], asked: int) -> str:
    lines = []
    for number, step in enumerate(played, 1):
        own = step.results[0]
        lines.append(
            f"{number}. {own.title}: "
            + (f"FAILED. {describe_problems([step.failure.diagnostic])}" if step.failure else "ok")
        )
        if own.progress:
            lines.append(f"  progress: {own.progress}")
        for doubt in step.doubts:
            lines.append(f"  This may prove nothing ({doubt.code}): {describe_problems([doubt])}")
        if step.answer and not step.failure:
            lines.append(f"  answer: {shortened(step.answer, 2 * _LONGEST_PART)}")
    if len(played) < asked:
        lines.append("The steps after it were not played.")
    return "\n".join(lines)
