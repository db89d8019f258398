"""`fill_bucket` and `empty_bucket` on small pieces of terrain, and the demo server's rules for fluids."""

import pytest

from tests.skills.islands import UNHURT, at, box, give, has, wrong_verdicts
from tests.versions import further

PROTECT = [{"command": "/protect"}, {"expect": {"chat": {"contains": "Protected"}}}]
POND = box("water", 2, -1, 0)
BRIEFLY = {"timeout": "1s"}


def block(name, x, y, z):
    return {"expect": {"block": at(x, y, z, id=name)}, "timeout": "60s"}


CASES = {
    "walks_round_a_wall_to_water": (
        box("stone", 1, (0, 2), (-2, 2)) | POND,
        [*give("bucket 2"), {"fill_bucket": "water"}, has("bucket", 1), has("water_bucket", 1)],
        None,
    ),
    "takes_the_named_source": (
        box("lava", (2, 4), -1, 0),
        [
            *give("bucket"),
            {"fill_bucket": at(4, -1, 0)},
            has("lava_bucket", 1),
            block("air", 4, -1, 0),
            block("lava", 3, -1, 0),
            UNHURT,
        ],
        None,
    ),
    "sees_no_water_in_the_rock": (
        box("water", 2, -2, 0),
        [*give("bucket"), {"fill_bucket": {"fluid": "water", "radius": 8}, **BRIEFLY}],
        "No source of water is in sight",
    ),
    "digs_to_water_in_a_closed_cave": (
        box("water", 6, -5, 0) | box("air", 6, -4, 0),
        [*give("bucket", "diamond_pickaxe"), {"fill_bucket": "water"}, has("water_bucket", 1), UNHURT],
        None,
    ),
    "has_no_bucket": (POND, [{"fill_bucket": "water", **BRIEFLY}], "no empty bucket"),
    "flowing_water_fills_no_bucket": (
        box("air", (2, 3), -1, 0),
        [
            *give("water_bucket"),
            {"empty_bucket": at(2, -1, 0)},
            block("water", 3, -1, 0),
            {"fill_bucket": at(3, -1, 0), **BRIEFLY},
        ],
        "flowing water",
    ),
    "water_hardens_a_source_and_drains": (
        box("lava", 4, -1, 0),
        [
            *give("water_bucket"),
            {"empty_bucket": at(3, 0, 0)},
            block("obsidian", 4, -1, 0),
            {"fill_bucket": at(3, 0, 0)},
            block("air", 4, 0, 0),
        ],
        None,
    ),
    "water_hardens_flowing_lava": (
        box("air", (2, 3), -1, 0),
        [
            *give("lava_bucket"),
            {"empty_bucket": at(2, -1, 0)},
            block("lava", 3, -1, 0),
            {"command": "/setblock ~3 ~ ~ water"},
            block("cobblestone", 3, -1, 0),
        ],
        None,
    ),
    "steps_back_from_its_lava": (
        {},
        [*give("lava_bucket"), {"empty_bucket": at(1, 0, 0)}, block("lava", -1, 0, 0), UNHURT],
        None,
    ),
    "pours_no_lava_in_a_cell": (
        box("bedrock", (-1, 3), (0, 2), (-1, 1)) | box("air", (0, 2), (0, 1), 0),
        [*give("lava_bucket"), {"empty_bucket": at(2, 0, 0), **BRIEFLY}],
        "a safe place from which to pour lava",
    ),
    # Only the far block of this lake lies on rock, so that its drop cannot burn.
    "makes_obsidian": (
        box("lava", 2, (-2, -1), 0) | box("lava", 3, -1, 0),
        [
            *give("water_bucket", "diamond_pickaxe"),
            {"obtain": "obsidian"},
            has("water_bucket", 1),
            block("air", 3, -1, 0),
            block("obsidian", 2, -1, 0),
            UNHURT,
        ],
        None,
    ),
    "was_so_already": (POND, [*give("water_bucket"), {"empty_bucket": at(2, -1, 0), **BRIEFLY}], "already"),
    "is_refused": (
        POND,
        [
            *give("bucket", "water_bucket"),
            *PROTECT,
            {"fill_bucket": "water", "refused": True},
            {"empty_bucket": at(-2, 0, 0, refused=True)},
            {"expect": {"chat": "This area is protected."}},
            {"fill_bucket": "water", **BRIEFLY},
        ],
        "did not let the player take the water",
    ),
    "may_not_pour": (
        {},
        [*give("water_bucket"), *PROTECT, {"empty_bucket": at(2, 0, 0), **BRIEFLY}],
        "did not let the player pour water",
    ),
    "filling_is_not_refused": (
        POND,
        [*give("bucket"), {"fill_bucket": at(2, -1, 0), "refused": True}],
        "The server let the player take",
    ),
    "has_no_room_for_the_full_bucket": (
        POND,
        [*give("bucket 2", "apple 2240"), {"fill_bucket": at(2, -1, 0), **BRIEFLY}],
        "but it got no full bucket",
    ),
    "pouring_is_not_refused": (
        {},
        [*give("water_bucket"), {"empty_bucket": at(2, 0, 0), "refused": True}],
        "The server let the player pour",
    ),
}


@pytest.mark.parametrize("version", ["1.12.2", *further("1.21.11")])
def test_buckets(project, version):
    assert not wrong_verdicts(project, version, CASES)
