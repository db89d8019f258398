"""The choice between the two ways of mining: on a client that can steer its walks, and on the mod."""

from blackbox.client.capabilities import Capability
from blackbox.game.model import Point
from blackbox.steps.context import StepContext
from blackbox.steps.skills import mining, mod_mining


def mine(step: StepContext) -> None:
    (mining.mine if step.player.can(Capability.PATH_CONTROL) else mod_mining.mine)(step)


def harvest(step: StepContext, block: str, place: Point) -> None:
    """Walk to a block, break it, and pick up what it drops."""
    (mining.harvest if step.player.can(Capability.PATH_CONTROL) else mod_mining.harvest)(step, block, place)
