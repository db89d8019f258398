"""`bridge`, `tower`, `build` and the portals, on the demo server."""

import pytest
import yaml

from tests.skills.islands import HEIGHT, TOOLS, UNHURT, at, box, give, has, wrong_verdicts
from tests.skills.test_build_order import frame
from tests.versions import further

PROTECT = [{"command": "/protect"}, {"expect": {"chat": {"contains": "Protected"}}}]
CREATIVE = [{"command": "/gamemode creative"}, {"expect": {"player": {"game_mode": "creative"}}}]
REFUSED, BRIEFLY = {"refused": True}, {"timeout": "1s"}
DIRT, FLINT = give("dirt 9"), give("flint_and_steel")
LIGHT, ENTER = {"light_portal": "now"}, {"enter_portal": "now"}
BRIDGE = {"bridge": {"direction": "east", "length": 3}}
MOAT = box("air", 1, (-7, -1), (-3, 3)) | box("lava", 2, -1, (-3, 3))
# Its opening is 3 by 4 blocks, and begins at ~1 ~ ~.
FRAME = {(1, y - 1, x - 1): block for (x, y, _), block in frame(3, 4).items()}
LIT = FRAME | box("nether_portal", 1, (0, 3), (0, 2))


def build(*layers, y=0, **more):
    return {"build": at(1, y, 0, layers=[*layers], key={"C": "cobblestone", "P": "oak_planks"}, **more)}


def block(x, y, z, name):
    return {"expect": {"block": at(x, y, z, id=name)}}


def dimension(name):
    return {"expect": {"player": {"dimension": name}}, "timeout": "0s"}


BUILDING = {
    "builds_a_portal": (
        {},
        [*give("obsidian 10", "dirt 7"), {"build": "nether_portal"}, *FLINT, LIGHT],
        None,
    ),
    "props_up_and_clears_away": (
        {},
        [*give("oak_planks", "dirt"), build(["P"], y=1), block(1, 1, 0, "oak_planks"), block(1, 0, 0, "air")],
        None,
    ),
    "digs_if_asked": (
        box("stone", 1, 0, 0),
        [*TOOLS, *give("oak_planks"), build(["P"], dig=True), block(1, 0, 0, "oak_planks")],
        None,
    ),
    "does_not_dig_unasked": (
        box("stone", 1, 0, 0),
        [*give("oak_planks"), build(["P"]) | BRIEFLY],
        "in the way",
    ),
    "names_all_that_it_lacks": (
        {},
        [*give("cobblestone"), build(["CCP"]) | BRIEFLY],
        "1 of 2 cobblestone, 1 of 1 oak_planks",
    ),
    "nothing_to_build": (box("cobblestone", 1, 0, 0), [build(["C"]) | BRIEFLY], "there already"),
    "a_protected_build": (
        {},
        [*PROTECT, *give("oak_planks"), build(["P"]) | REFUSED, build(["P"]) | BRIEFLY],
        "did not let the player place",
    ),
    "an_allowed_build": ({}, [*give("oak_planks"), build(["P"]) | REFUSED], "The server let the player"),
    "a_pig_is_no_refusal": (
        {},
        [{"command": "/summon pig ~1 ~ ~"}, *give("oak_planks"), build(["P"]) | REFUSED | BRIEFLY],
        "a pig stands at",
    ),
    "a_pig_is_named_as_the_cause": (
        {},
        [{"command": "/summon pig ~1 ~ ~"}, *PROTECT, *give("oak_planks"), build(["P"]) | BRIEFLY],
        "may be because a pig stands at",
    ),
    "falling_sand_is_no_refusal": (
        MOAT,
        [*PROTECT, *give("sand 2"), {"bridge": BRIDGE["bridge"] | {"block": "sand"} | REFUSED}],
        "sand would fall",
    ),
    "plans_a_block_that_leaves_its_place_free": (
        {},
        [{"build": at(1, 0, 0, layers=[["F"]], key={"F": "fern"}), "time_limit": "60s"}],
        "lacks 1 of 1 fern",
    ),
    "bridges_and_towers": (
        MOAT,
        [*DIRT, BRIDGE, {"tower": 2}, has("dirt", 5), {"expect": {"player": {"y": HEIGHT + 2}}}, UNHURT],
        None,
    ),
    "nothing_to_bridge": ({}, [*DIRT, BRIDGE | BRIEFLY], "nothing to bridge"),
    "too_little_to_bridge": (MOAT, [*give("dirt"), BRIDGE | BRIEFLY], "lacks 1 of 2 rubble"),
    "no_room_to_tower": (box("stone", 0, 3, 0), [*DIRT, {"tower": 2} | BRIEFLY], "no room"),
    "a_protected_bridge_and_tower": (
        MOAT,
        [*PROTECT, *DIRT, BRIDGE | REFUSED, {"tower": 1} | REFUSED, UNHURT, BRIDGE | BRIEFLY],
        "did not let the player place",
    ),
}
PORTALS = {
    "there_and_back": (
        FRAME,
        [
            *FLINT,
            LIGHT,
            ENTER,
            dimension("the_nether"),
            {"expect": {"block": {"x": 0, "y": 31, "z": 0, "id": "netherrack"}}},
            *CREATIVE,
            ENTER,
            dimension("overworld"),
            block(1, 3, 2, "nether_portal"),
            has("flint_and_steel", 1),
        ],
        None,
    ),
    "a_broken_frame_gives_only_fire": (
        FRAME | box("stone", 1, 4, 1),
        [
            *FLINT,
            {"hold": "flint_and_steel"},
            {"click_block": at(1, -1, 0)},
            block(1, 0, 0, "fire"),
            LIGHT | BRIEFLY,
        ],
        "no unlit portal frame",
    ),
    "lit_already": (LIT, [*FLINT, LIGHT | BRIEFLY], "lit already"),
    "a_protected_frame": (FRAME, [*PROTECT, *FLINT, LIGHT | REFUSED, LIGHT | BRIEFLY], "did not light"),
    "an_allowed_frame": (
        FRAME,
        [*FLINT, {"light_portal": at(1, -1, -1, refused=True)}],
        "let the player light",
    ),
    "a_protected_portal": (
        LIT,
        [*PROTECT, *CREATIVE, ENTER | REFUSED | BRIEFLY, dimension("overworld")],
        None,
    ),
    "a_portal_that_leads_nowhere": (LIT, [*PROTECT, ENTER | BRIEFLY], "did not take the player"),
    "an_allowed_portal": (LIT, [ENTER | REFUSED], "let the player through"),
    "breaking_the_frame_puts_it_out": (
        FRAME,
        [*FLINT, LIGHT, *CREATIVE, {"dig": at(1, 1, -1)}, block(1, 3, 2, "air"), ENTER | BRIEFLY],
        "no portal in sight",
    ),
}


def at_the_height_limit(version):
    top = 256 if version == "1.12.2" else 320
    climb = [
        *DIRT,
        *({"command": f"/setblock ~{x} {top - 1} ~ stone"} for x in (0, 1)),
        {"command": f"/tp ~ {top} ~"},
        {"expect": {"player": {"y": top}}},
    ]
    plan = {"build": at(1, top - HEIGHT, 0, layers=[["D"]], key={"D": "dirt"})}
    return {
        "a_tower_at_the_limit_is_no_refusal": ({}, [*climb, {"tower": 1} | REFUSED], "height limit"),
        "a_plan_at_the_limit_is_no_refusal": ({}, [*climb, plan | REFUSED], "outside the world"),
    }


@pytest.mark.parametrize("version", ["1.21.11", *further("1.12.2", "1.20.1", "1.21.1")])
def test_it_is_built_and_used_or_the_step_says_why_not(project, version):
    assert not wrong_verdicts(project, version, BUILDING | PORTALS | at_the_height_limit(version))


def test_a_frozen_player_is_no_refusal(project):
    freeze = [{"command": "/freeze 1"}, {"expect": {"chat": {"contains": "frozen"}}}]
    project.write(
        "test.yaml", yaml.safe_dump({"steps": [*freeze, {"join": "server"}, *DIRT, {"tower": 1} | REFUSED]})
    )
    project.write("blackbox.yaml", "server: demo")
    project.blackbox("run", "test.yaml").expect(1, "pulls the player back")


def test_the_note_of_a_refusal_names_adventure_mode(project):
    steps = [{"command": "/gamemode adventure"}, *DIRT, {"tower": 1} | REFUSED]
    project.write("test.yaml", yaml.safe_dump({"steps": steps}))
    project.write("blackbox.yaml", "server: demo")
    project.blackbox("run", "test.yaml").expect(0, "refused at 0, 64, 0, in adventure mode")
