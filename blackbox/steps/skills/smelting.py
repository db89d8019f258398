"""Smelting in a furnace. minecraft-data has no smelting recipes, so the skill tries the item out."""

import math
from contextlib import suppress

from blackbox.client.capabilities import Capability
from blackbox.errors import BlackboxError, Interrupted, StepFailed
from blackbox.game.model import Item, Point
from blackbox.game.routes import blocks_in_sight
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.skills.approach import safe_blocks
from blackbox.steps.skills.arguments import SEARCH_RADIUS, ItemArguments
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.inventory import carried, click, distribute, inventory_error, with_variant
from blackbox.steps.skills.mining import mine_blocks
from blackbox.steps.skills.mod.stations import raise_if_search_was_short
from blackbox.steps.skills.stations import NoStation, walk_to_station, working_at
from blackbox.steps.skills.tools import can_harvest
from blackbox.steps.stopping import tidying_up

_FURNACE = "furnace"
_INPUT, _FUEL, _OUTPUT = range(3)
_SECONDS_AN_ITEM = 10
# The fuels in order of preference, by the end of their id, with how many items one piece smelts.
_FUELS = {"coal": 8, "coal_block": 80, "_planks": 1.5, "_log": 1.5, "stick": 0.5}
_NO_FUEL = ("crimson_", "warped_", "carrot_on_", "debug_")
MOST_AT_ONCE = 64
_FUEL_BLOCKS = ("coal_ore", "deepslate_coal_ore")  # No logs, since they may be part of a building.
_INPUT_HINT = "`smelt` names what goes into the furnace, and `obtain` what comes out."
_FUEL_HINT = "It burns coal, charcoal, planks, logs or sticks, and never tools or food."


@says_where_it_failed
def smelt(step: StepContext) -> None:
    arguments = ItemArguments.of(step)
    wanted, count, stock = arguments.items, arguments.count, carried(step.player)
    item = next((item for item in wanted if stock[item] >= count), None)
    if item is None:
        raise inventory_error(f"fewer than {count} {' or '.join(wanted)} to smelt", step.player, _INPUT_HINT)
    if _carried_fuel(step, item, count) is None:
        _fetch_fuel(step, item, count)
    fuel = _carried_fuel(step, item, count)
    if fuel is None:
        raise inventory_error(f"too little fuel to smelt {count}", step.player, _FUEL_HINT)
    smelt_items(step, item, count, fuel)


def items_smelted_by(fuel: str) -> float:
    return next(smelts for ending, smelts in _FUELS.items() if fuel.endswith(ending))


def smelt_items(step: StepContext, item: str, count: int, fuel: str, *, own_station: bool = False) -> None:
    """With `own_station` the player uses no furnace that it finds."""
    pieces = math.ceil(count / items_smelted_by(fuel))
    furnace = None if own_station else walk_to_station(step, _FURNACE)
    if furnace is None and not carried(step.player)[_FURNACE]:
        raise_if_search_was_short(step, _FURNACE)
        raise inventory_error(
            "no furnace, and none is near", step.player, "Craft one of 8 cobblestone.", kind=NoStation
        )
    with working_at(step, _FURNACE, furnace) as place:
        if busy := [slot for slot in _slots(step) if slot.count]:
            seen = ", ".join(f"{slot.count} {slot.id}" for slot in busy)
            raise NoStation(f"The furnace at {place} is in use", seen=seen, hint="Empty it first.")
        try:
            distribute(step, item, [_INPUT] * count)
            distribute(step, fuel, [_FUEL] * pieces)
            step.wait_for(lambda: _ensure_burning(step, place, item, pieces))
            product = _wait_for_product(step, count)
        except StepFailed:
            with suppress(StepFailed):
                _empty(step)
            raise
        except Interrupted:
            with suppress(BlackboxError), tidying_up():  # Or the next try would find the furnace in use.
                _empty(step)
            raise
        before = carried(step.player)[product.id]
        _empty(step)
        if carried(step.player)[product.id] < before + product.count:
            raise StepFailed(f"The {product.id} did not get into the inventory", hint="It may be full.")


def _carried_fuel(step: StepContext, smelted: str, count: int) -> str | None:
    stock = carried(step.player)
    stock[smelted] -= count
    for ending, smelts in _FUELS.items():
        pieces = math.ceil(count / smelts)
        for item in sorted(stock, key=len):
            if (
                item.endswith(ending)
                and not item.startswith(_NO_FUEL)
                and pieces <= min(stock[item], MOST_AT_ONCE)
            ):
                return item
    return None


def _fetch_fuel(step: StepContext, smelted: str, count: int) -> None:
    """Mine coal ore that is in sight, until the player has enough fuel or none is left."""
    if not step.player.can(Capability.PATH_CONTROL):
        return
    sources = [block for block in _FUEL_BLOCKS if can_harvest(step, block)]
    while _carried_fuel(step, smelted, count) is None:
        if not safe_blocks(blocks_in_sight(step.player, sources, SEARCH_RADIUS)):
            return
        try:
            mine_blocks(step, sources, 1, SEARCH_RADIUS, may_search=False)
        except StepFailed as error:
            raise error.retitled(", while it was fetching fuel") from None


def _slots(step: StepContext) -> tuple[Item, ...]:
    menu = step.player.menu()
    if menu is None or menu.type != _FURNACE:
        raise StepFailed("The server closed the furnace")
    return menu.slots[: _OUTPUT + 1]


def _ensure_burning(step: StepContext, place: Point, item: str, pieces: int) -> None:
    block, slots = step.player.block(place), _slots(step)
    is_lit = block.properties.get("lit") == "true" or "lit_furnace" in (block.id, block.legacy_id)
    if not (is_lit or slots[_FUEL].count < pieces or slots[_OUTPUT].count):
        raise ConditionNotMet(f"The furnace does not smelt {item}", hint=_INPUT_HINT)


def _wait_for_product(step: StepContext, count: int) -> Item:
    def one_more(left: int) -> None:
        if _slots(step)[_INPUT].count >= left:
            raise ConditionNotMet(f"The furnace stopped with {left} of {count} to go")

    while left := _slots(step)[_INPUT].count:
        step.progress(f"smelted {count - left} of {count}")
        step.session.note_action()  # The timeout is for each item.
        step.wait_for(lambda: one_more(left), extra=_SECONDS_AN_ITEM)
    step.session.note_action()
    step.session.settle()
    product = with_variant(step.player, _slots(step)[_OUTPUT], _OUTPUT)
    if product.count < count:
        raise StepFailed(f"The furnace holds {product.count} of {count}", hint="A hopper may be emptying it.")
    step.progress(f"smelted {count} of {count}")
    return product


def _empty(step: StepContext) -> None:
    for index in (_OUTPUT, _INPUT, _FUEL):
        if _slots(step)[index].count:
            click(step, index, "shift")
