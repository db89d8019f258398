"""Taking one known block, on a client that can steer its walks and on the mod."""

from blackbox.client.capabilities import Capability
from blackbox.game.model import Point
from blackbox.steps.context import StepContext
from blackbox.steps.skills.drops import break_and_collect
from blackbox.steps.skills.mod import mining as mod_mining
from blackbox.steps.skills.walking import reach


def harvest(step: StepContext, block: str, place: Point) -> None:
    """Walk to a block, break it, and pick up what it drops."""
    if step.player.can(Capability.PATH_CONTROL):
        reach(step, place)
        break_and_collect(step, block, place)
    else:
        mod_mining.harvest(step, block, place)
