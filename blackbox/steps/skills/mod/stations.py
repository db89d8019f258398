"""Finding a crafting table or a furnace on the mod, where a search as wide as usual would take a minute."""

from blackbox.client.capabilities import Capability
from blackbox.game import block_scan
from blackbox.game.block_scan import BlockScan
from blackbox.game.model import Point
from blackbox.steps.context import StepContext
from blackbox.steps.skills.mod import walking as mod_walking

_NEARBY = 5


def walk_to_station(step: StepContext, kind: str) -> Point | None:
    for _, place in BlockScan(step.player).find([kind], _NEARBY, furthest=_NEARBY):
        mod_walking.reach(step, place)
        return place
    return None


def raise_if_search_was_short(step: StepContext, kind: str) -> None:
    """Call this before failing for want of a station, since the mod may have missed one."""
    if not step.player.can(Capability.BLOCK_SEARCH):
        block_scan.raise_if_cut_short([kind], _NEARBY, furthest=_NEARBY)
