"""Breaking a block that is within reach, and picking up what falls."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from blackbox.game import game_data
from blackbox.game.model import Point
from blackbox.game.routes import Goal
from blackbox.steps.context import StepContext
from blackbox.steps.skills.arguments import SEARCH_RADIUS
from blackbox.steps.skills.inventory import carried
from blackbox.steps.skills.passages import walk_or_dig
from blackbox.steps.skills.tools import break_block
from blackbox.steps.skills.travel import travel
from blackbox.steps.skills.walking import Unreachable

_DROP_SPREAD = 2.5
_DETOUR = 16
_DROPS_BY_LUCK = {"gravel": ("flint",)}
_PICKUP_SECONDS = 0.8  # An item cannot be picked up for its first 10 ticks.


class NoDrop(Unreachable):
    """The block broke, but the player got nothing for it. A plugin may be the cause."""


def break_and_collect(step: StepContext, block: str, place: Point, *, may_dig: bool = True) -> None:
    before, earlier_items = carried(step.player), set(_items_near(step, place))
    break_block(step, block, place)
    digging = game_data.digging(step.player, block)
    if digging and digging.drops:
        usual = (*digging.drops, *_DROPS_BY_LUCK.get(block, ()))
        _collect(step, place, usual, before, earlier_items, may_dig=may_dig)


def _items_near(step: StepContext, place: Point) -> dict[int, Point]:
    """The positions of the dropped items that may have come from this block, by entity id."""
    return {
        item.entity_id: item.position
        for item in step.player.entities(SEARCH_RADIUS / 2)
        if item.type == "item" and item.position._replace(y=place.y).distance(place) < _DROP_SPREAD
    }


def _collect(
    step: StepContext,
    place: Point,
    usual: Sequence[str],
    before: Counter[str],
    earlier_items: set[int],
    *,
    may_dig: bool,
) -> None:
    dropped: set[int] = set()

    def has_gained() -> bool:
        """Whether the player has the usual drop, or what luck or a plugin has dropped instead."""
        lying = _items_near(step, place).keys() - earlier_items
        dropped.update(lying)
        gained = carried(step.player) - before
        return any(item in gained for item in usual) or bool(gained and dropped and not lying)

    # An item may still be falling or sliding, so the player goes after it a second time.
    for patience in (_PICKUP_SECONDS, step.timeout):
        for entity_id, position in _items_near(step, place).items():
            if entity_id not in earlier_items:
                with suppress(Unreachable):
                    (walk_or_dig if may_dig else travel)(
                        step, Goal.touching(position), until=has_gained, detour=_DETOUR
                    )
        end = time.monotonic() + patience
        while not has_gained() and time.monotonic() < end:
            step.session.sleep(0.05)
        if has_gained():
            return
    raise NoDrop(
        f"The player got nothing from the block at {place}",
        hint="The inventory is full, the drop is out of reach, a plugin takes it, or this is creative mode.",
    )
