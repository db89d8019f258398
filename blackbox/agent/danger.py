"""End a long step when the player is hurt, because the agent can defend itself only between two steps."""

import time
from collections.abc import Callable
from contextlib import suppress

from blackbox.errors import StepFailed
from blackbox.game.player import Player
from blackbox.game.request_log import recording
from blackbox.registry import VERBS
from blackbox.registry.skill_verbs import DEAL_WITH_DANGER
from blackbox.steps.skills.survival import LOW_HEALTH, Need, most_urgent_need
from blackbox.steps.stopping import CutShort

_LOOK_SECONDS = 0.5


def danger_check(verb: str, player: Player) -> Callable[[], None]:
    """Make the check of one step. A scratch, as from a fall, does not end it."""
    if verb in DEAL_WITH_DANGER or not (VERBS[verb].skill or verb == "walk_to"):
        return lambda: None
    health: float | None = None
    next_look, danger = 0.0, ""

    def check() -> None:
        nonlocal health, next_look, danger
        if not danger and time.monotonic() >= next_look:
            next_look = time.monotonic() + _LOOK_SECONDS
            with suppress(StepFailed), recording(None):  # The step itself tells of a kick or a death.
                before, health = health, player.facts()["health"]
                if before is not None and 0 < health < before:
                    danger = _danger(player, health)
        if danger:
            raise CutShort(danger, hint="Get safe, and then play the step again for what is still missing.")

    return check


def _danger(player: Player, health: float) -> str:
    if most_urgent_need(player) in (Need.FIGHT, Need.FLEE):
        return f"The player is hurt and a hostile mob is near, so it gave up the step at {health:g} health"
    return f"The player is hurt, so it gave up the step at {health:g} health" if health <= LOW_HEALTH else ""
