"""Keeping room in the inventory for what the player gathers."""

from collections.abc import Collection

from blackbox.steps.context import StepContext
from blackbox.steps.player_state import PlayerState
from blackbox.steps.skills.footing import RUBBLE
from blackbox.steps.skills.inventory import carried, click, closing, open_inventory

_SURPLUS = 128


def is_full(step: StepContext) -> bool:
    return all(slot.item.count for slot in PlayerState(step.player).carried)


def make_room(step: StepContext, needed: Collection[str]) -> None:
    """If no slot is free, throw a stack of rubble away. One with a name or a lore may be a plugin's item."""
    if not is_full(step):
        return
    open_inventory(step)
    with closing(step):
        stacks = [
            slot
            for slot in PlayerState(step.player).carried
            if slot.item.id in RUBBLE
            and slot.item.id not in needed
            and not (slot.item.named or slot.item.lore)
        ]
        if stacks:
            least = min(stacks, key=lambda slot: (RUBBLE.index(slot.item.id), slot.item.count))
            assert least.window_slot is not None, "the player's own window shows the whole inventory"
            click(step, least.window_slot, "drop_stack")


def make_room_from_surplus(step: StepContext) -> None:
    """The same, with only rubble of which the player has dug up several stacks."""
    stock = carried(step.player)
    make_room(step, [block for block in RUBBLE if stock[block] <= _SURPLUS])
