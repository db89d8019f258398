"""Crafting by the recipes of minecraft-data, slot by slot as a player would."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from blackbox.errors import StepFailed
from blackbox.game import game_data
from blackbox.game.game_data import Recipe
from blackbox.game.ids import spelling_hint
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.skills.arguments import ItemArguments
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.inventory import (
    carried,
    click,
    closing,
    distribute,
    inventory_error,
    open_inventory,
    with_variant,
)
from blackbox.steps.skills.mod.stations import raise_if_search_was_short
from blackbox.steps.skills.stations import NoStation, walk_to_station, working_at

_TABLE = "crafting_table"
_RESULT = 0


class NoIngredients(StepFailed):
    """The player carries too little for the recipe."""

    is_retryable = True


class Batch(NamedTuple):
    """One filling of the grid."""

    recipe: Recipe
    items: Mapping[tuple[int, int], str]


@says_where_it_failed
def craft(step: StepContext) -> None:
    wanted = ItemArguments.of(step)
    [item] = wanted.items
    craft_item(step, item, wanted.count)


def craft_item(
    step: StepContext,
    item: str,
    count: int,
    only_from: Counter[str] | None = None,
    *,
    own_station: bool = False,
) -> None:
    """`only_from` limits the ingredients. With `own_station` the player uses no table that it finds."""
    stock = carried(step.player)
    batches = _plan(step, item, count, (only_from or stock).copy())
    stock.subtract(used for batch in batches for used in batch.items.values())
    if not any(batch.recipe.needs_table for batch in batches):
        _craft_in_inventory(step, item, batches)
        return
    table = None if own_station else walk_to_station(step, _TABLE)
    if table is None and not stock[_TABLE]:
        try:
            for_the_table = _plan(step, _TABLE, 1, stock)
        except StepFailed:
            raise_if_search_was_short(step, _TABLE)
            hint = f"{item} needs one. Craft it first, or carry 4 more planks."
            raise inventory_error(
                "no crafting table, and none is near", step.player, hint, kind=NoStation
            ) from None
        _craft_in_inventory(step, _TABLE, for_the_table)
    with working_at(step, _TABLE, table):
        for batch in batches:
            _craft_batch(step, item, batch, width=3)


def _plan(step: StepContext, item: str, count: int, stock: Counter[str]) -> list[Batch]:
    """Plan the batches, and take their ingredients out of `stock`. It raises if there are too few."""
    recipes = game_data.recipes(step.player, item)
    if not recipes:
        hint = spelling_hint(item) or "For a plugin's recipe, use `click`."
        raise StepFailed(f"The game has no recipe for {item}", hint=hint)
    batches: list[Batch] = []
    while sum(batch.recipe.count for batch in batches) < count:
        tried = [Batch(recipe, _lay_out(recipe, stock)) for recipe in recipes]
        best = min(tried, key=_shortfall)
        if len(best.items) < len(best.recipe.cells):
            hint = f"{_ingredients(best)} make {best.recipe.count}."
            raise inventory_error(
                f"too little to craft {count} {item}", step.player, hint, kind=NoIngredients
            )
        stock.subtract(best.items.values())
        batches.append(best)
    return batches


def _shortfall(batch: Batch) -> tuple[int, int, bool]:
    return len(batch.recipe.cells) - len(batch.items), -len(batch.items), _is_uncommon(_ingredients(batch))


def _is_uncommon(items: str) -> bool:
    """Whether these ingredients are a poor example. A hint should name oak rather than bamboo."""
    return not re.search(r"\b(oak|cobblestone)", items)


def _lay_out(recipe: Recipe, stock: Counter[str]) -> dict[tuple[int, int], str]:
    """Fill as many of the recipe's cells as the stock allows."""
    left, items = stock.copy(), {}
    for place, allowed in recipe.cells.items():
        if chosen := next((item for item in allowed if left[item] > 0), None):
            items[place] = chosen
            left[chosen] -= 1
    return items


def _ingredients(batch: Batch) -> str:
    cells = batch.recipe.cells.items()
    needed = Counter(batch.items.get(place, min(allowed, key=_is_uncommon)) for place, allowed in cells)
    return " and ".join(f"{count} {item}" for item, count in needed.items())


def _craft_in_inventory(step: StepContext, item: str, batches: Sequence[Batch]) -> None:
    open_inventory(step)
    with closing(step):
        for batch in batches:
            _craft_batch(step, item, batch, width=2)


def _craft_batch(step: StepContext, item: str, batch: Batch, width: int) -> None:
    before = carried(step.player)[item] - Counter(batch.items.values())[item]
    slots = defaultdict(list)
    for (row, column), ingredient in batch.items.items():
        slots[ingredient].append(1 + row * width + column)
    for ingredient, places in slots.items():
        distribute(step, ingredient, places)

    def offered() -> None:
        result = with_variant(step.player, step.player.window()[0].slots[_RESULT], _RESULT)
        if result.id != item:
            hint = "A plugin may have changed or removed the recipe."
            raise ConditionNotMet(
                f"The server makes no {item} of {_ingredients(batch)}", seen=result.id, hint=hint
            )

    def gained() -> None:
        if carried(step.player)[item] < before + batch.recipe.count:
            raise ConditionNotMet(f"The {item} did not get into the inventory", hint="It may be full.")

    step.wait_for(offered, settled=False)
    click(step, _RESULT, "shift")
    step.wait_for(gained, settled=False)
