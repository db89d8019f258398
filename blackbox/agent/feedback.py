"""How steps went, in a few lines for a model."""

from collections.abc import Iterable, Sequence

from blackbox.agent.live import Played
from blackbox.diagnostics import Diagnostic
from blackbox.text import shortened

_LONGEST_PART = 900


def told(diagnostics: Iterable[Diagnostic]) -> str:
    lines = []
    for problem in diagnostics:
        parts = {"expected": problem.expected, "seen": problem.seen, "try": problem.hint}
        lines += [
            problem.title,
            *(f"  {name}: {shortened(text, _LONGEST_PART)}" for name, text in parts.items() if text),
        ]
    return "\n".join(lines)


def account(played: Sequence[Played], asked: int) -> str:
    lines = []
    for number, step in enumerate(played, 1):
        own = step.results[0]
        lines.append(
            f"{number}. {own.title}: "
            + (f"FAILED. {told([step.failure.diagnostic])}" if step.failure else "ok")
        )
        if step.answer and not step.failure:
            lines.append(f"  answer: {shortened(step.answer, 2 * _LONGEST_PART)}")
    if len(played) < asked:
        lines.append("The steps after it were not played.")
    return "\n".join(lines)
