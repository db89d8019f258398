"""`mine` on the mod: blocks that are near and in the open, to which the player need not dig."""

import itertools
from collections import Counter

from blackbox.errors import StepFailed
from blackbox.game import block_scan, game_data
from blackbox.game.block_scan import BlockScan
from blackbox.game.model import Point
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.skills.arguments import BlockArguments
from blackbox.steps.skills.inventory import carried, close_screens, hold_item
from blackbox.steps.skills.mod import walking as mod_walking
from blackbox.steps.skills.mod.walking import NoWay
from blackbox.steps.skills.search import no_block_found
from blackbox.steps.skills.tools import can_harvest, tool_for
from blackbox.steps.skills.walking import block_of
from blackbox.steps.verbs.blocks import dig_at

_MOST_MISSES = 3
_CANDIDATES = 16
_ITEM_RADIUS = 12
_MOST_DROPS = 8
_DROP_SPREAD = 2.5


def mine(step: StepContext) -> None:
    wanted = BlockArguments.of(step)
    blocks = [block for block in wanted.blocks if can_harvest(step, block)] or wanted.blocks[:1]
    tool_for(step, blocks[0])  # This fails for a missing tool before the player walks anywhere.
    close_screens(step)
    tried: set[Point] = set()
    for mined in range(wanted.count):
        try:
            harvest(step, *_walk_to_next(step, blocks, wanted.radius, tried))
        except StepFailed as error:
            raise error.retitled(f" (mined {mined} of {wanted.count})") from None


def _walk_to_next(step: StepContext, blocks: list[str], radius: int, tried: set[Point]) -> tuple[str, Point]:
    miss = None
    for _ in range(_MOST_MISSES):
        if (found := _next_block(step, blocks, radius, tried)) is None:
            break
        tried.add(found[1])
        try:
            mod_walking.reach(step, found[1])
            return found
        except NoWay as error:
            miss = error
    if miss:
        raise miss
    block_scan.raise_if_cut_short(blocks, radius)
    raise no_block_found(blocks, radius).to_failure()


def _next_block(
    step: StepContext, blocks: list[str], radius: int, tried: set[Point]
) -> tuple[str, Point] | None:
    """The nearest block that is not below the feet, or else the highest, since the mod cannot leave a pit."""
    feet = block_of(step.player.position())
    found = (
        (block, place)
        for block, place in BlockScan(step.player).find(blocks, radius)
        if place not in tried and not (place.y < feet.y and place._replace(y=feet.y) == feet)
    )
    lower = []
    for block, place in itertools.islice(found, _CANDIDATES):
        if place.y >= feet.y:
            return block, place
        lower.append((block, place))
    return max(lower, key=lambda one: one[1].y, default=None)


def harvest(step: StepContext, block: str, place: Point) -> None:
    """Walk to a block, break it, and pick up what it drops."""
    mod_walking.reach(step, place)
    if tool := tool_for(step, block):
        hold_item(step, tool)
    before, earlier_items = carried(step.player), set(_items_near(step, place))
    dig_at(step, place)
    digging = game_data.digging(step.player, block)
    if digging and digging.drops:
        _collect(step, place, set(digging.drops), before, earlier_items)


def _items_near(step: StepContext, place: Point) -> dict[int, Point]:
    """The dropped items that may have come from this block, by entity id."""
    return {
        item.entity_id: item.position
        for item in step.player.entities(_ITEM_RADIUS)
        if item.type == "item" and item.position._replace(y=place.y).distance(place) < _DROP_SPREAD
    }


def _collect(
    step: StepContext, place: Point, usual: set[str], before: Counter[str], earlier: set[int]
) -> None:
    visited: set[int] = set()

    def has_gained() -> None:
        """Pass with the usual drop, or with what luck or a plugin has dropped instead."""
        lying = {item: at for item, at in _items_near(step, place).items() if item not in earlier}
        gained = (carried(step.player) - before).keys()
        if gained & usual or (gained and visited and not lying):
            return None
        if unvisited := lying.keys() - visited:
            visited.add(item := min(unvisited))
            mod_walking.walk_onto(step, lying[item])
            if len(visited) < _MOST_DROPS:
                return has_gained()  # The walk may have used up the timeout.
        raise ConditionNotMet(
            f"The player got nothing from the block at {place}",
            hint="The inventory is full, or a plugin takes the drop.",
        )

    try:
        step.wait_for(has_gained)
    except StepFailed as error:
        if error.is_retryable:
            _raise_if_out_of_reach(
                step, [at for item, at in _items_near(step, place).items() if item in visited]
            )
        raise


def _raise_if_out_of_reach(step: StepContext, drops: list[Point]) -> None:
    here = step.player.position()
    for drop in drops:
        if max(abs(drop.x - here.x), abs(drop.z - here.z)) > 1.3 or not -0.5 < drop.y - here.y < 2.3:
            raise NoWay(
                f"The mod cannot get to the drop at {drop}",
                seen=f"the player is at {here}",
                hint="Use `dig` if the drop is not needed, or the headless client (--server).",
            )
