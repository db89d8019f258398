"""`obtain` on small pieces of terrain in a saved world, where tools wear out and gravel drops flint."""

import pytest

from tests.skills.islands import box, give, has, wrong_verdicts
from tests.versions import further

NEARLY_WORN_OUT = [{"command": "/wear 999"}, {"expect": {"held": {"damage": {"gte": 1}}}}]
FULL = give("stick 1", "cobblestone 64", "dirt 64", "apple 2048", "iron_axe")


def obtain(item, count=1):
    return {"obtain": {"item": item, "count": count}}


CASES = {
    "takes_any_wood": (
        box("birch_log[axis=x]", 2, 0, 0),
        [obtain("stick"), has("stick", 4), has("birch_planks", 2)],
        None,
    ),
    "gets_more_than_it_has": (
        {},
        [*give("stick 9", "oak_planks 2"), obtain("stick"), has("stick", 13)],
        None,
    ),
    "does_not_pass_on_what_it_has": ({}, [*give("bread"), obtain("bread")], "bread needs wheat"),
    "does_not_pass_on_what_the_cursor_gives_back": (
        {},
        [
            *give("stick", "oak_log"),
            {"open": "inventory"},
            {"click": {"item": "stick", "in": "inventory"}},
            obtain("stick"),
            has("stick", 5),
        ],
        None,
    ),
    "leaves_its_table_in_creative_mode": (
        {},
        [{"command": "/gamemode creative"}, *give("crafting_table", "wheat 3"), obtain("bread")],
        None,
    ),
    "names_the_modern_id": ({}, [obtain("planks")], "such as oak_planks"),
    "suggests_a_spelling": ({}, [obtain("iron_ingto")], "Did you mean 'iron_ingot'?"),
    "has_no_recipe_for_air": ({}, [obtain("air")], "no way to get air"),
    "mines_and_smelts": (
        box("iron_ore", 2, 0, 0) | box("furnace", 0, 0, 2),
        [*give("stone_pickaxe", "birch_planks 1"), obtain("iron_ingot"), has("iron_ingot", 1)],
        None,
    ),
    "replaces_a_tool": (
        box("coal_ore", 2, (0, 1), 0) | box("crafting_table", 0, 0, 2),
        [
            *give("wooden_pickaxe", "stick 2", "cobblestone 3"),
            *NEARLY_WORN_OUT,
            obtain("coal", 2),
            *(has("coal", 2), has("wooden_pickaxe", 0), has("stone_pickaxe", 1)),
        ],
        None,
    ),
    "makes_a_table_if_it_cannot_reach_one": (
        box("crafting_table", 0, 9, 0),
        [*give("oak_planks 7", "stick 2"), obtain("wooden_axe"), has("crafting_table", 1)],
        None,
    ),
    "fails_when_it_dies": (
        box("oak_log", 2, (0, 2), 0),
        [{"command": "/tp ~ ~40 ~"}, obtain("oak_log", 3)],
        "died",
    ),
    "digs_the_same_gravel": (
        box("gravel", 2, 0, 0),
        [*give("iron_shovel"), obtain("flint"), has("flint", 1), has("gravel", 0)],
        None,
    ),
    "makes_room": (
        box("oak_log", -2, 0, 0),
        [*FULL, obtain("oak_log"), has("dirt", 0), has("cobblestone", 64), has("apple", 32 * 64)],
        None,
    ),
    "fails_where_it_is_protected": (
        box("oak_log", 2, 0, 0),
        [{"command": "/protect"}, *give("iron_axe"), obtain("stick")],
        "did not let the player break",
    ),
    "does_not_move_without_a_route": (
        box("oak_log", 6, 0, 0),
        [obtain("bow")],
        "bow needs string, standing at 0, 64, ",
    ),
}


@pytest.mark.parametrize("version", ["1.21.11", *further("1.12.2")])
def test_the_player_obtains_the_item_or_says_why_not(project, version):
    # On 1.12.2 a closed inventory drops what is on the cursor.
    cases = {name: case for name, case in CASES.items() if version != "1.12.2" or "cursor" not in name}
    assert not wrong_verdicts(project, version, cases)
