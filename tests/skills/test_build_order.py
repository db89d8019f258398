"""The order of a build and the recognition of a portal's frame, on sites that no server has to send."""

import pytest

from blackbox.game.model import Point
from blackbox.game.sites import AIR, Cell, Site
from blackbox.steps.skills.building.blueprints import ANY_CUBE, from_layers, nether_portal
from blackbox.steps.skills.building.construction import materials_for
from blackbox.steps.skills.building.order import Action, BuildOrder, Unbuildable
from blackbox.steps.skills.building.portal_sites import sites_within_a_walk
from blackbox.steps.skills.building.standpoints import above, neighbours, sees_face, walkable
from blackbox.steps.skills.portals.lighting import opening_around
from tests.skills.islands import box

START = Point(0, 0, 0)
CELLS = {
    "air": AIR,
    "water": Cell("water", "water"),
    "lava": Cell("lava", "harmful"),
    "stone": Cell("stone", "floor", 1, is_cube=True, is_natural=True),
    "gravel": Cell("gravel", "floor", 1, is_cube=True, falls=True),
}
ROCK = box("stone", (-12, 12), (0, 6), (-9, 9))
TUNNEL = ROCK | box("air", (-12, 3), (0, 1), 0)
WALL = ["CCCC", "C..C", "C..C", "CCCC"]


def site_of(blocks):
    """Level ground with these blocks."""

    def read(place):
        name = blocks.get(place, "stone" if place.y < 0 else "air")
        return CELLS.get(name) or Cell.placed(name)

    return Site(read)


def plan(x, y, z, *layers):
    return from_layers(Point(x, y, z), layers, {"C": "cobblestone", "_": "air"})


def built(terrain, blueprint):
    """Play the tasks by the game's rules. Return them, and where the player ends."""
    tasks = list(BuildOrder(site_of(terrain), blueprint, START, {"cobblestone", "obsidian"}).tasks())
    site, feet = site_of(terrain), START
    for task in tasks:
        assert task.feet in walkable(site, feet, lambda at: at.distance(START) < 20), task
        feet = task.feet
        assert above(feet, 1.12).distance(task.place) < 5, task
        if task.action in (Action.PLACE, Action.RISE):
            feet = above(feet) if task.action is Action.RISE else feet
            assert site[task.place].is_air and task.place not in (feet, above(feet)), task
            assert task.support in neighbours(task.place) and site[task.support].is_cube, task
            site[task.place] = Cell.placed(task.block)
        else:
            assert not site[task.place].is_air, task
            site[task.place] = AIR
            feet = task.place if task.action is Action.DESCEND else feet
    assert {place: site[place].name for place in blueprint} == blueprint
    assert all(site[task.place].is_air for task in tasks if task.place not in blueprint)
    assert Point(-6, 0, 0) in walkable(site, feet, lambda at: at.distance(START) < 20), "walled in"
    return tasks


@pytest.mark.parametrize(
    ("terrain", "blueprint"),
    [
        pytest.param({}, plan(-1, 0, -1, WALL, WALL, ["CCCC"] * 4), id="a closed hut around the player"),
        pytest.param({}, plan(-1, 0, -1, *[["CCC"] * 3] * 3), id="a solid cube where the player stands"),
        pytest.param({}, plan(2, 0, 0, *[["C"]] * 8), id="a pillar beyond reach"),
        pytest.param({}, plan(2, 3, 0, ["CCC"]), id="a floating beam"),
        pytest.param({}, plan(2, 0, 0, ["C_C"], ["C_C"], ["CCC"]), id="an arch"),
        pytest.param({}, plan(-1, -1, -1, ["CCC"] * 3), id="a floor sunk under the player"),
        pytest.param(TUNNEL, plan(-1, 0, 0, ["C"], ["C"]), id="a wall across a dead end"),
        pytest.param(TUNNEL, plan(1, 0, 1, *[["___"] * 2] * 3), id="a room in the rock"),
        pytest.param(box("gravel", 2, (0, 1), 0), plan(2, 0, 0, ["_"], ["_"]), id="a heap of gravel"),
    ],
)
def test_it_is_built_by_the_rules_and_the_player_gets_out(terrain, blueprint):
    assert built(terrain, blueprint)


@pytest.mark.parametrize("axis", ["x", "z"])
def test_a_portal_takes_what_the_docs_say(axis):
    needed = materials_for(built({}, nether_portal(Point(1, 0, 1), axis)))
    assert needed["obsidian"] == 10 and 4 < needed[ANY_CUBE] <= 7


def test_a_portal_in_a_tunnel_keeps_away_from_lava():
    lava = box("lava", (-3, 5), 2, (-2, 2))
    _, tasks = next(sites_within_a_walk(site_of(TUNNEL | lava), START))
    assert materials_for(tasks) == {"obsidian": 10}
    assert not any(beside in lava for task in tasks for beside in neighbours(task.place))


def test_no_room_for_a_portal_is_dug_into_a_building():
    cellar = {place: block.replace("stone", "bricks") for place, block in TUNNEL.items()}
    assert not list(sites_within_a_walk(site_of(cellar), START))


def test_a_block_that_is_right_is_left():
    [task] = built(box("cobblestone", 2, 0, 0), plan(2, 0, 0, ["CC"]))
    assert task.place == (3, 0, 0)


@pytest.mark.parametrize(
    ("terrain", "blueprint", "complaint"),
    [
        ({}, plan(2, 12, 0, ["C"]), "nothing to place the block at 2, 12, 0 against"),
        (TUNNEL | box("air", 0, 0, 3), plan(0, 0, 3, ["C"]), "no place from which to place"),
        (TUNNEL | box("water", 0, 0, 2), plan(0, 0, 1, ["_"]), "water at 0, 0, 2"),
        (TUNNEL | box("gravel", 0, 1, 1), plan(0, 0, 1, ["_"]), "would let gravel fall in"),
    ],
)
def test_what_cannot_be_built_is_refused(terrain, blueprint, complaint):
    with pytest.raises(Unbuildable, match=complaint):
        built(terrain, blueprint)


def test_a_face_is_seen_only_from_its_front_and_with_nothing_between():
    site, block = site_of(box("stone", 3, (0, 1), 0)), Point(3, 1, 0)
    assert sees_face(site, START, block, Point(2, 1, 0))
    assert not sees_face(site, START, block, Point(4, 1, 0))
    assert not sees_face(site, START, block, above(block))
    site[Point(1, 1, 0)] = Cell.placed("glass")
    assert not sees_face(site, START, block, Point(2, 1, 0))


def frame(width, height):
    """A frame without corners, whose opening begins at 1, 1, 0."""
    return (
        box("obsidian", (1, width), (0, height + 1), 0)
        | box("obsidian", (0, width + 1), (1, height), 0)
        | box("air", (1, width), (1, height), 0)
    )


@pytest.mark.parametrize(
    ("blocks", "size"),
    [
        (frame(2, 3), 6),
        (frame(21, 21), 441),
        (frame(1, 3), 0),
        (frame(2, 2), 0),
        (frame(22, 3), 0),
        (frame(2, 3) | box("stone", 3, 2, 0), 0),
        (frame(3, 3) | box("stone", 2, 3, 0), 0),
    ],
)
def test_the_frames_that_count(blocks, size):
    assert len(opening_around(site_of(blocks), Point(1, 2, 0), Point(1, 0, 0))) == size
