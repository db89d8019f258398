"""Proof that the server still runs. On a frozen one nothing happens, so every `never` would hold."""

import time

from blackbox.errors import TargetLost
from blackbox.game.connection import wait_until
from blackbox.scenario.values import spelled_duration
from blackbox.steps.context import StepContext

_LEAST_PATIENCE = 3.0  # A server tells its players the time once a second.


def wait_for_pulse(step: StepContext) -> float:
    """Returns how long it took the server to show a sign of life."""
    began, patience = time.monotonic(), max(step.timeout, _LEAST_PATIENCE)
    is_alive = step.session.server.answers(patience)
    # A real client's clock runs on by itself.
    if is_alive is None and step.player.headless:
        age = step.player.world()["world_time"]
        is_alive = wait_until(lambda: step.player.world()["world_time"] != age, step.session.sleep, patience)
    if is_alive is False:
        raise TargetLost(
            f"The server showed no sign of life for {spelled_duration(patience)}",
            seen="nothing happened, but on a frozen server that proves nothing",
            hint="Look at the end of its log. If it is only slow, give the step a longer `timeout`.",
        )
    return time.monotonic() - began
