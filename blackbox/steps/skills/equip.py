"""Equipping and eating items."""

import re

from blackbox.client.capabilities import Capability
from blackbox.errors import StepFailed
from blackbox.game import game_data
from blackbox.game.model import Food, Item
from blackbox.game.player import Player
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.player_state import PlayerState
from blackbox.steps.skills.arguments import ItemArguments
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.inventory import (
    click,
    close_screens,
    closing,
    hold_item,
    inventory_error,
    open_inventory,
    slot_of,
)

FULL = 20
_EATING_SECONDS = 1.6
_WINDOW_SLOTS = {"head": 5, "chest": 6, "legs": 7, "feet": 8, "off_hand": 45}
_USUAL_PLACES = {
    "head": "_helmet$",
    "chest": "_chestplate$|^elytra$",
    "legs": "_leggings$",
    "feet": "_boots$",
    "off_hand": "^shield$",
}
_PLACES_BY_SLOT = {**{place: place for place in ("head", "chest", "legs", "feet")}, "offhand": "off_hand"}
_ALWAYS_EDIBLE = re.compile("golden_apple|^chorus_fruit$|^suspicious_stew$|^honey_bottle$")
_DRINKS = ("milk_bucket", "potion", "ominous_bottle")
# These are eaten only when the step names them, because they harm, teleport or are too precious.
_AVOIDED_FOOD = re.compile("rotten|spider_eye|poisonous|pufferfish|^chicken$|chorus|suspicious|golden_apple")


@says_where_it_failed
def equip(step: StepContext) -> None:
    wanted = ItemArguments.of(step)
    [item] = wanted.items
    close_screens(step)
    place = wanted.to or _place_for(_owned(PlayerState(step.player), item))
    if place == "hand":
        _hold(step, item)
    else:
        _wear(step, item, place)


def _owned(state: PlayerState, item: str) -> Item:
    """Find the item among the worn ones, or else among the carried ones."""
    worn = (state.window.slots[slot] for slot in _WINDOW_SLOTS.values() if slot < len(state.window.slots))
    return next((one for one in worn if item in (one.id, one.legacy_id)), None) or slot_of(state, item).item


def _place_for(item: Item) -> str:
    if item.worn_on is not None:
        return _PLACES_BY_SLOT.get(item.worn_on, "hand")
    return next((place for place, pattern in _USUAL_PLACES.items() if re.search(pattern, item.id)), "hand")


def _hold(step: StepContext, item: str) -> None:
    hold_item(step, item)
    step.session.settle()
    held = PlayerState(step.player).held.item
    if item not in (held.id, held.legacy_id):
        raise StepFailed(
            f"The server did not leave the {item} in the player's hand", seen=f"holding {held.id}"
        )


def _wear(step: StepContext, item: str, place: str) -> None:
    def is_worn() -> bool:
        worn = step.player.window()[0].slots[_WINDOW_SLOTS[place]]
        return item in (worn.id, worn.legacy_id)

    if is_worn():
        return
    source = slot_of(PlayerState(step.player), item).window_slot
    assert source is not None, "the player's own window shows every slot"
    open_inventory(step)
    with closing(step):
        click(step, source)
        if click(step, _WINDOW_SLOTS[place]).cursor.count:  # The cursor holds what was worn before.
            click(step, source)
        step.session.settle()
        if not is_worn():
            raise StepFailed(f"The server did not leave the {item} on the player's {place}")


def _as_food(item: Item) -> Food | None:
    """What eating or drinking the item gives. Components that the server has set come first."""
    if item.food is not None:
        return item.food
    if item.id in game_data.food_points():
        return Food(game_data.food_points()[item.id], bool(_ALWAYS_EDIBLE.search(item.id)))
    return Food(0, always=True) if item.eating_seconds is not None or item.id in _DRINKS else None


def best_food(player: Player, missing: int) -> str | None:
    """The carried food that comes closest to restoring the `missing` food points."""
    foods = {slot.item.id: _as_food(slot.item) for slot in PlayerState(player).carried}
    points = {
        item: food.points
        for item, food in foods.items()
        if food and food.points and (missing > 0 or food.always) and not _AVOIDED_FOOD.search(item)
    }
    return min(points, key=lambda item: abs(points[item] - missing), default=None)


@says_where_it_failed
def eat(step: StepContext) -> None:
    [food] = ItemArguments.of(step).items
    consume(step, None if food == "any" else food)


def consume(step: StepContext, food: str | None) -> None:
    level = step.player.facts()["food"]
    not_hungry = StepFailed("The player is not hungry", seen=f"food {level}")
    food = food or best_food(step.player, FULL - level)
    if food is None:
        raise not_hungry if level >= FULL else inventory_error("nothing wholesome to eat", step.player)
    item = slot_of(PlayerState(step.player), food).item
    gives = _as_food(item)
    if level >= FULL and gives and not gives.always:
        raise not_hungry
    fills = level < FULL and (gives is None or gives.points > 0)
    hold_item(step, food)
    count = PlayerState(step.player).held.item.count
    # The player looks at the sky, or the click would open a chest or plant the carrot.
    step.do.turn_head(step.player.facts()["yaw"], pitch=-90)
    step.session.settle()
    step.do.use_item()

    def eaten() -> None:
        state = PlayerState(step.player)
        is_fuller = state.facts["food"] > level or not fills
        if not is_fuller or (state.held.item.id == food and state.held.item.count >= count):
            raise ConditionNotMet(
                f"The player did not eat the {food}",
                seen=f"food {state.facts['food']}, holding {state.held.item.count} {state.held.item.id}",
                hint=""
                if step.player.can(Capability.HELD_USE_KEY)
                else "The mod cannot hold the use key down, so the game may stop eating at once. "
                "The headless client (--server) can.",
            )

    step.wait_for(eaten, extra=item.eating_seconds or _EATING_SECONDS)
