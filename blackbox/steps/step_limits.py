"""The limits on a whole step: its `time_limit`, and for the agent any danger that comes up meanwhile."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from blackbox.errors import BlackboxError, Interrupted, StepFailed
from blackbox.scenario.values import format_duration, seconds
from blackbox.steps.context import StepContext
from blackbox.steps.stopping import CutShort, checking


@contextmanager
def within_limits(step: StepContext) -> Iterator[None]:
    """A step that is ended from outside leaves the player standing still."""
    limit = seconds(step.arguments["time_limit"]) if "time_limit" in step.arguments else None
    check_for_danger = step.session.danger_check(step.step.verb, step.player)

    def check() -> None:
        if limit is not None and time.monotonic() > step.started + limit:
            raise CutShort(f"The step was not done within its time limit of {format_duration(limit)}")
        check_for_danger()

    try:
        with checking(check):
            yield
    except (Interrupted, KeyboardInterrupt) as error:
        if step.has_acted:
            with suppress(BlackboxError):
                step.player.do.try_stand_still()
        if isinstance(error, CutShort):
            raise _as_failure(step, error) from None
        raise


def _as_failure(step: StepContext, cut: CutShort) -> StepFailed:
    from blackbox.steps.skills.failure_place import with_place  # Most runs use no skill.

    step.actor.raise_if_dead_or_kicked()
    reason = cut.diagnostic
    return with_place(step, StepFailed(reason.title, seen=step.progress_line.text, hint=reason.hint))
