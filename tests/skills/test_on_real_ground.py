"""`walk_to` and `explore` on small pieces of terrain, in a saved world, where falls and lava hurt."""

import pytest

from tests.skills.islands import HEIGHT, TOOLS, UNHURT, at, box, give, has, wrong_verdicts
from tests.versions import further

LAKE = box("water", (1, 4), (-5, -1), (-3, 3))
IN_A_LAKE = box("water", (-2, 2), (0, 3), (-2, 2)) | box("stone", (3, 5), (0, 3), (-3, 3))
HILL = {(x, y, z): "dirt" for x in range(1, 9) for y in range(min(x, 3)) for z in range(-3, 4)}
PIT = box("bedrock", (-1, 1), (0, 1), (-1, 1)) | box("air", 0, (0, 1), 0)
WALL = box("stone", 1, (0, 2), (-3, 3))
CORRIDOR = box("bedrock", (-1, 4), (-1, 2), (-1, 1)) | box("air", (0, 3), (0, 1), 0)
PLUG = box("stone", 1, (0, 1), 0)
# The water flows east, past a raised doorway in the south wall.
STREAM = (
    box("bedrock", (-2, 2), (0, 4), (-1, 2))
    | box("air", (-1, 1), (1, 3), 0)
    | {(x, 0, 0): f"water[level={x + 2}]" for x in (-1, 0, 1)}
    | box("air", 0, (1, 3), (1, 2))
)
GAP = box("air", 1, (-7, -1), (-3, 3))


# The terrain, the steps, and what the failure of the last step says if it must fail.
CASES = {
    "finds_the_ground": (
        HILL,
        [{"walk_to": at(4, None, 0)}, {"expect": {"player": {"y": HEIGHT + 3}}}],
        None,
    ),
    "swims_across": (LAKE, [{"walk_to": at(6, None, 0)}, {"expect": {"player": {"y": HEIGHT}}}], None),
    "swims_across_to_a_height": (LAKE, [{"walk_to": at(6, 0, 0), "timeout": "60s"}], None),
    "comes_up_and_out": (IN_A_LAKE, [{"walk_to": at(4, 4, 0), "timeout": "60s"}], None),
    "treads_water": (
        LAKE,
        [{"walk_to": at(2, None, 0)}, {"never": {"player": {"y": {"lt": HEIGHT - 2}}}, "for": "2s"}],
        None,
    ),
    "treads_water_at_a_height": (
        LAKE,
        [
            {"walk_to": at(2, -1, 0), "timeout": "60s"},
            {"never": {"player": {"y": {"lt": HEIGHT - 2.3}}}, "for": "2s"},
        ],
        None,
    ),
    # x is absolute, because the current may have moved the player before the steps begin.
    "climbs_out_across_a_current": (
        STREAM,
        [{"wait": "1s"}, {"walk_to": {**at(0, 1, 2, dig=True), "x": 0}}],
        None,
    ),
    "walks_round_lava": (box("lava", (1, 2), -1, (-1, 3)), [{"walk_to": at(4, None, 0)}, UNHURT], None),
    "drops_three_blocks": (
        box("air", (1, 8), (-3, -1), (-3, 3)),
        [{"walk_to": at(3, None, 0)}, UNHURT],
        None,
    ),
    "does_not_drop_four": (
        box("air", (1, 8), (-4, -1), (-3, 3)),
        [{"walk_to": at(3, None, 0)}],
        "on stone",
    ),
    "does_not_dig_unasked": (
        WALL,
        [*TOOLS, {"walk_to": at(3, None, 0, build=True)}],
        "nothing to build with",
    ),
    "does_not_build_unasked": (PIT, [*give("dirt 9"), {"walk_to": at(1, 2, 0, dig=True)}], "no way"),
    "digs_through": (CORRIDOR | PLUG, [*TOOLS, {"walk_to": at(2, 0, 0, dig=True)}], None),
    "digs_stairs_that_lead_back": (
        {},
        [*TOOLS, {"walk_to": at(2, -2, 0, dig=True)}, {"walk_to": at(0, 0, 0), "timeout": "60s"}],
        None,
    ),
    **{
        f"does_not_dig_at_{block}": (
            CORRIDOR | PLUG | box(block, 1, 2, 0),
            [*TOOLS, {"walk_to": at(2, 0, 0, dig=True)}],
            "no way",
        )
        for block in ("water", "lava", "sand")
    },
    "does_not_dig_its_own_floor": (
        PIT | box("bedrock", (-1, 1), (-3, -1), (-1, 1)) | box("dirt", 0, -1, 0) | box("air", 0, (-3, -2), 0),
        [{"walk_to": at(0, -3, 0, dig=True)}],
        "no way",
    ),
    "does_not_dig_where_it_is_protected": (
        CORRIDOR | PLUG,
        [{"command": "/protect"}, *TOOLS, {"walk_to": at(2, 0, 0, dig=True)}],
        "did not let the player break",
    ),
    "towers": (PIT, [*give("dirt 9"), {"walk_to": at(1, 2, 0, build=True)}, has("dirt", 8)], None),
    "towers_on_a_table": (
        PIT,
        [
            {"command": "/setblock ~ ~-1 ~ crafting_table"},
            *give("dirt 9"),
            {"walk_to": at(0, 1, 0, build=True)},
        ],
        None,
    ),
    "bridges": (GAP, [*give("dirt 9"), {"walk_to": at(2, 0, 0, build=True)}, has("dirt", 8), UNHURT], None),
    "explores_uphill": (
        {(x, x - 1, 0): "dirt" for x in range(1, 9)}
        | box("dirt", (9, 16), 7, 0)
        | box("gold_ore", 36, 15, 0),
        [{"explore": "gold_ore"}],
        None,
    ),
    "a_fall_hurts": (
        {},
        [{"command": "/tp ~ ~6 ~"}, {"expect": {"player": {"health": {"lt": 20}}}, "timeout": "60s"}],
        None,
    ),
    "lava_hurts": (
        box("lava", 2, 0, 0),
        [{"command": "/tp ~2 ~ ~"}, {"expect": {"player": {"health": {"lt": 20}}}, "timeout": "60s"}],
        None,
    ),
}


@pytest.mark.parametrize("version", ["1.21.11", *further("1.12.2")])
def test_the_player_gets_there_unhurt_or_says_why_not(project, version):
    assert not wrong_verdicts(project, version, CASES)
