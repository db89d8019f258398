"""Wearing and eating."""

import re

from blackbox.errors import StepFailed
from blackbox.game import knowledge
from blackbox.game.player import Player
from blackbox.steps.context import StepContext, Unmet
from blackbox.steps.look import Look
from blackbox.steps.skills.carrying import (
    carried,
    click,
    close_screens,
    closing,
    lacking,
    open_inventory,
    slot_of,
    wield,
)
from blackbox.steps.skills.wishes import ids_of, options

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
# Eaten only when named: they harm, teleport or are too precious.
_LAST_RESORT = re.compile("rotten|spider_eye|poisonous|pufferfish|^chicken$|chorus|suspicious|golden_apple")


def equip(step: StepContext) -> None:
    wish = options(step, "item")
    [item] = ids_of(wish["item"])
    usual = next((place for place, pattern in _USUAL_PLACES.items() if re.search(pattern, item)), "hand")
    place = wish.get("to", usual)
    if place == "hand":
        wield(step, item)
    else:
        _wear(step, item, place)


def _wear(step: StepContext, item: str, place: str) -> None:
    def is_worn() -> bool:
        worn = step.player.window()[0].slots[_WINDOW_SLOTS[place]]
        return item in (worn.id, worn.legacy_id)

    close_screens(step)
    if is_worn():
        return
    source = slot_of(Look(step.player), item).window_slot
    assert source is not None, "the player's own window shows every slot"
    open_inventory(step)
    with closing(step):
        click(step, source)
        if click(step, _WINDOW_SLOTS[place]).cursor.count:  # What was worn before.
            click(step, source)
        step.session.settle()
        if not is_worn():
            raise StepFailed(f"The server did not leave the {item} on the player's {place}")


def best_food(player: Player, missing: int) -> str | None:
    """The one that comes closest to filling the player up."""
    points = knowledge.food_points()
    foods = [item for item in carried(player) if item in points and not _LAST_RESORT.search(item)]
    return min(foods, key=lambda food: abs(points[food] - missing), default=None)


def eat(step: StepContext) -> None:
    [food] = ids_of(step.value)
    consume(step, None if food == "any" else food)


def consume(step: StepContext, food: str | None) -> None:
    level = step.player.facts()["food"]
    if level >= FULL and "golden_apple" not in (food or ""):
        raise StepFailed("The player is not hungry", seen=f"food {level}")
    food = food or best_food(step.player, FULL - level)
    if food is None:
        raise lacking("nothing wholesome to eat", step.player)
    wield(step, food)
    count = Look(step.player).held.item.count
    # At the sky, or the click would open a chest or plant the carrot.
    step.act("player_look", {"yaw": step.player.facts()["yaw"], "pitch": -90})
    step.session.settle()
    step.act("use_item", {"hand": "main_hand"})

    def eaten() -> None:
        look = Look(step.player)
        is_fuller = look.facts["food"] > level or level >= FULL
        if not is_fuller or (look.held.item.id == food and look.held.item.count >= count):
            raise Unmet(
                f"The player did not eat the {food}",
                seen=f"food {look.facts['food']}, holding {look.held.item.count} {look.held.item.id}",
                hint=""
                if step.player.headless
                else "The mod cannot hold the use key down, so the game may stop eating at once. "
                "The headless client (--server) can.",
            )

    step.wait_for(eaten, extra=_EATING_SECONDS)
