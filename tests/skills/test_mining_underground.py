"""How `mine` searches, on small pieces of rock in a saved world, where tools wear out."""

from tests.skills.islands import HEIGHT, at, box, give, has, wrong_verdicts


def seam(length):
    """Stone in bedrock, which leaves a search one way to go."""
    shell = box("bedrock", (-1, length + 1), (-2, 3), (-6, 6))
    return shell | box("stone", (1, length), (0, 1), 0) | box("air", 0, (0, 1), 0)


def mine(block):
    return {"mine": block, "timeout": "3s"}


COAL_AT_THE_END = seam(5) | box("coal_ore", 5, 0, 0)
WORN_PICKAXE = [*give("stone_pickaxe"), {"command": "/wear 127"}, {"expect": {"held": {"damage": 127}}}]

CASES = {
    "looks_through_holes_in_the_walls": (
        seam(14) | box("stone", 8, (0, 1), (-4, 4)) | box("coal_ore", 8, 1, 5) | box("coal_ore", 8, 1, -5),
        [*give("diamond_pickaxe"), mine("coal_ore"), {"expect": {"block": at(10, 1, 0, id="stone")}}],
        None,
    ),
    "does_not_see_through_stone": (
        seam(2) | box("coal_ore", 1, 0, 2),
        [*give("diamond_pickaxe"), mine("coal_ore")],
        "No coal_ore is in sight within 32 blocks, after a search",
    ),
    "replaces_a_worn_pickaxe": (
        COAL_AT_THE_END,
        [
            *WORN_PICKAXE,
            *give("oak_planks 2", "crafting_table", "diamond_axe", "cobblestone 3"),
            mine("coal_ore"),
            has("stone_pickaxe", 1),
        ],
        None,
    ),
    "says_that_its_pickaxe_wore_out": (
        COAL_AT_THE_END,
        [*WORN_PICKAXE, mine("coal_ore")],
        "its tool wore out",
    ),
    "throws_away_rubble_for_what_it_has_searched": (
        COAL_AT_THE_END,
        [*give("diamond_pickaxe", "cobblestone 2240"), mine("coal_ore"), has("coal", 1)],
        None,
    ),
    "spares_its_iron_pickaxe": (
        COAL_AT_THE_END,
        [
            *give("iron_pickaxe", "stone_pickaxe"),
            mine("coal_ore"),
            {"expect": {"inventory": {"item": "iron_pickaxe", "damage": 1}}},
        ],
        None,
    ),
    "spares_its_stairs": (
        {},
        [
            *give("diamond_pickaxe"),
            {"walk_to": at(4, -4, 0, dig=True)},
            mine({"block": "stone", "count": 4}),
            {"walk_to": at(-1, None, 0)},
            {"expect": {"player": {"y": HEIGHT}}},
        ],
        None,
    ),
}


def test_the_player_finds_the_ore_or_says_why_not(project):
    assert not wrong_verdicts(project, "1.21.11", CASES)
