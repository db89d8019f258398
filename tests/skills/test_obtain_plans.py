"""The planner of `obtain`, on the recipes and blocks of several versions."""

from collections import Counter
from functools import cache, partial
from types import SimpleNamespace

import pytest

from blackbox.game import game_data
from blackbox.game.ids import vanilla_ids
from blackbox.steps.skills.obtain.planner import NoRoute, Situation, plan
from blackbox.steps.skills.obtain.sources import SMELTED_FROM
from blackbox.steps.skills.obtain.tasks import Method
from blackbox.steps.skills.obtain.ways import Rules

VERSIONS = ("1.12.2", "1.20.1", "1.21.1", "1.21.11")
TIERS, TOOLS = ("wooden", "stone", "golden", "iron", "diamond"), ("pickaxe", "axe", "shovel", "hoe", "sword")
FROM_NOTHING = (
    *(f"{tier}_{tool}" for tier in TIERS for tool in TOOLS),
    *("oak_planks", "furnace", "torch", "iron_ingot", "bucket", "diamond", "flint", "flint_and_steel"),
    *("water_bucket", "lava_bucket", "obsidian", "charcoal", "glass_pane", "piston", "anvil", "iron_nugget"),
)


@cache
def rules_of(version):
    tables = SimpleNamespace(can=lambda _: False, legacy=version == "1.12.2", platform="", version=version)
    return Rules(partial(game_data.recipes, tables), partial(game_data.digging, tables))


def tasks_for(item, count=1, version="1.21.11", sight=(), near=(), **carried):
    situation = Situation(Counter(carried), lambda blocks: bool({*blocks} & {*sight}), frozenset(near))
    return plan(item, count, situation, rules_of(version))


def steps_for(*arguments, **options):
    return [str(task) for task in tasks_for(*arguments, **options)]


def inventory_after(tasks, version):
    """Play the tasks from an empty inventory, and judge each by the game's rules and not by the plan's."""
    rules, stock = rules_of(version), Counter()
    for task in tasks:
        assert task.uses <= stock, f"{task} lacks {task.uses - stock}"
        if task.method is Method.MINE:
            digging = rules.blocks[task.sources[0]]
            assert task.item in digging.drops
            assert not digging.needs or any(stock[tool] for tool in digging.needs), task
        elif task.method is Method.CRAFT:
            assert any(
                task.uses.total() * recipe.count == task.count * len(recipe.cells)
                and task.uses.keys() <= {item for cell in recipe.cells.values() for item in cell}
                and (stock["crafting_table"] or not recipe.needs_table)
                for recipe in rules.recipes(task.item)
            ), task
        elif task.method is Method.SMELT:
            smelted, fuel = task.sources
            assert (
                stock["furnace"] and smelted in SMELTED_FROM[task.item] and task.uses[smelted] == task.count
            )
            assert task.uses[fuel] * (8 if fuel.endswith("coal") else 1.5) >= task.count, task
        elif task.method is Method.CAST:
            assert stock["diamond_pickaxe"] and stock["water_bucket"]
        stock -= task.uses
        stock[task.item] += task.count
    return stock


@pytest.mark.parametrize("version", VERSIONS)
def test_each_plan_can_be_played_from_nothing(version):
    for item in FROM_NOTHING:
        assert inventory_after(tasks_for(item, 2, version), version)[item] >= 2, item


@pytest.mark.slow
@pytest.mark.parametrize("version", ["1.12.2", "1.21.11"])
def test_every_item_has_a_sound_plan_or_none(version):
    planned = 0
    for item in vanilla_ids("items"):
        try:
            tasks = tasks_for(item, version=version)
        except NoRoute as no_route:
            assert no_route.chain[0] == item
            continue
        assert inventory_after(tasks, version)[item], item
        planned += 1
    assert planned > 150


def test_all_wood_is_fetched_first_and_each_ore_in_one_trip():
    assert steps_for("diamond", sight=["oak_log"]) == [
        "mining 4 logs",
        "mining 6 logs",  # These are spare.
        "crafting 16 oak_planks",
        "crafting 8 stick",
        "crafting 1 crafting_table",
        "crafting 1 wooden_pickaxe",
        "mining 3 cobblestone",
        "crafting 1 stone_pickaxe",
        "mining 3 raw_iron",
        "mining 8 cobblestone",
        "crafting 1 furnace",
        "smelting 3 iron_ingot",
        "crafting 1 iron_pickaxe",
        "mining 1 diamond",
    ]


def test_the_water_for_obsidian_is_fetched_before_the_diamonds():
    steps = steps_for("obsidian")
    assert steps.index("filling 1 water_bucket") < steps.index("mining 3 diamond")


TOOLED = {"stone_pickaxe": 1, "furnace": 1}


@pytest.mark.parametrize(
    ("item", "situation", "steps"),
    [
        ("stick", {"stick": 64, "spruce_planks": 1, "oak_planks": 1}, ["crafting 4 stick"]),
        ("stick", {"spruce_log": 1, "sight": ["oak_log"]}, ["crafting 4 spruce_planks", "crafting 4 stick"]),
        ("oak_planks", {"birch_log": 9}, ["mining 1 oak_log", "crafting 4 oak_planks"]),
        ("iron_ingot", {"iron_block": 1}, ["crafting 9 iron_ingot"]),
        ("bow", {"string": 3, "stick": 3, "near": ["crafting_table"]}, ["crafting 1 bow"]),
        ("cooked_beef", {"beef": 1, "coal": 1, "near": ["furnace"]}, ["smelting 1 cooked_beef"]),
        (
            "iron_ingot",
            {**TOOLED, "iron_ingot": 9, "iron_nugget": 8, "coal": 1},
            ["mining 1 raw_iron", "smelting 1 iron_ingot"],
        ),
        (
            "iron_ingot",
            {**TOOLED, "version": "1.12.2"},
            ["mining 1 iron_ore", "mining 1 coal", "smelting 1 iron_ingot"],
        ),
        (
            "coal",
            {"crafting_table": 1, "stick": 2, "cobblestone": 3, "diamond": 3, "oak_planks": 9},
            ["crafting 1 stone_pickaxe", "mining 1 coal"],
        ),
        ("emerald", {"iron_pickaxe": 1, "sight": ["emerald_ore"]}, ["mining 1 emerald"]),
    ],
)
def test_it_uses_what_is_carried_and_near_but_not_the_item_itself(item, situation, steps):
    assert steps_for(item, **situation) == steps


def test_charcoal_is_not_burnt_to_make_charcoal():
    [smelting] = tasks_for("charcoal", charcoal=5, oak_log=1, oak_planks=1, furnace=1)
    assert smelting.sources == ("oak_log", "oak_planks")


@pytest.mark.parametrize(
    ("item", "carried", "chain"),
    [
        ("bread", {}, "bread needs wheat"),
        ("bow", {"string": 2}, "bow needs string"),
        ("white_bed", {"red_wool": 1}, "white_bed needs white_wool needs string"),
        ("cooked_beef", {}, "cooked_beef needs beef"),
        ("emerald", {}, "emerald"),
        ("ender_pearl", {"ender_pearl": 1}, "ender_pearl"),
    ],
)
def test_an_item_without_a_route_names_what_is_missing(item, carried, chain):
    with pytest.raises(NoRoute, match=f"^{chain}$"):
        tasks_for(item, **carried)
