"""Proof that the server still runs. On a frozen one nothing happens, so every `never` would hold."""

import time

from blackbox.errors import TargetLost
from blackbox.game.connection import wait_until
from blackbox.game.player import Player
from blackbox.scenario.values import spelled_duration
from blackbox.steps.context import StepContext
from blackbox.steps.session import Session

LEAST_PATIENCE = 3.0  # A server tells its players the time once a second.


def has_pulse(session: Session, player: Player, patience: float) -> bool | None:
    """None where there is no way to tell."""
    is_alive = session.server.answers(patience)
    # A real client's clock runs on by itself.
    if is_alive is None and player.headless:
        age = player.told_world_time()
        return wait_until(lambda: player.told_world_time() != age, session.sleep, patience)
    return is_alive


def wait_for_pulse(step: StepContext) -> float:
    """Returns how long it took the server to show a sign of life."""
    began, patience = time.monotonic(), max(step.timeout, LEAST_PATIENCE)
    if has_pulse(step.session, step.player, patience) is False:
        raise TargetLost(
            f"The server showed no sign of life for {spelled_duration(patience)}",
            seen="nothing happened, but on a frozen server that proves nothing",
            hint="Look at the end of its log. If it is only slow, give the step a longer `timeout`.",
        )
    return time.monotonic() - began
