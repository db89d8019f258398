"""Choosing where a nether portal goes: on flat ground nearby, or else in a room dug out of the rock."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from blackbox.errors import StepFailed
from blackbox.game.block_scan import moved
from blackbox.game.model import Point
from blackbox.game.routes import Goal
from blackbox.game.sites import Cell, Site
from blackbox.steps.context import StepContext
from blackbox.steps.skills.building.blueprints import (
    FRAME_HEIGHT,
    Axis,
    Blueprint,
    holds,
    is_free,
    nether_portal,
)
from blackbox.steps.skills.building.construction import materials_for
from blackbox.steps.skills.building.materials import ensure_supplied, lacking, supplies
from blackbox.steps.skills.building.order import Action, BuildOrder, Task, Unbuildable
from blackbox.steps.skills.building.standpoints import SIDES, above, neighbours, standpoint, walkable
from blackbox.steps.skills.passages import walk_or_dig
from blackbox.steps.skills.tools import can_harvest
from blackbox.steps.skills.walking import Unreachable
from blackbox.steps.verbs.refusal import is_refusal_expected

_OBSIDIAN = 10
_RADIUS, _HEIGHT = 10, 4  # How far around the player a site may be.
_DIG_COST = 2  # Digging a block takes about as long as walking so many.
_MOST_TRIED_SITES = 16
_MOST_MOVES = 3  # How often the player makes its way to a site to which it cannot walk.
_PORTAL = Cell("nether_portal", "harmful")


class _Room(NamedTuple):
    doorstep: Point  # One of the two places in front of the frame's opening.
    blueprint: Blueprint  # The frame, and the air in front of it.
    inside: list[Point]
    digs: int


def find_portal_site(step: StepContext) -> tuple[Blueprint, list[Task]]:
    ensure_supplied(step, {"obsidian": _OBSIDIAN}, "portal")
    step.progress("looking for a place")
    for _ in range(_MOST_MOVES):
        site, feet = Site.around(step.player), standpoint(step)
        if found := _best_within_a_walk(step, site, feet):
            return found
        if is_refusal_expected(step) or not _make_way_to_a_room(step, site, feet):
            break
    raise StepFailed(
        f"There is no place for a portal within {_RADIUS} blocks",
        hint="It takes flat ground or natural rock, away from water, lava, sand and gravel.",
    )


def _best_within_a_walk(step: StepContext, site: Site, feet: Point) -> tuple[Blueprint, list[Task]] | None:
    """If the player lacks rubble or a tool for every site, return the best, whose check then says so."""
    items, best = supplies(step), None
    for blueprint, tasks in sites_within_a_walk(site, feet):
        dug = {task.block for task in tasks if task.action is Action.DIG and not task.is_scaffolding}
        if not lacking(items, materials_for(tasks)) and all(can_harvest(step, block) for block in dug):
            return blueprint, tasks
        best = best or (blueprint, tasks)
        step.session.sleep(0)
    return best


def sites_within_a_walk(site: Site, feet: Point) -> Iterator[tuple[Blueprint, list[Task]]]:
    """The portals that the player could build, the quickest first."""
    places = walkable(site, feet, lambda at: at.distance(feet) <= _RADIUS)
    rooms = [room for doorstep in places for room in _rooms_at(site, doorstep)]
    rooms.sort(key=lambda room: room.doorstep.distance(feet) + _DIG_COST * room.digs)
    for room in rooms[:_MOST_TRIED_SITES]:
        if tasks := _tasks_for(site, room, feet):
            yield room.blueprint, tasks


def _tasks_for(site: Site, room: _Room, feet: Point) -> list[Task]:
    order = BuildOrder(site, room.blueprint, feet, {"obsidian"})
    try:
        tasks = list(order.tasks())
    except Unbuildable:
        return []
    # Once it is lit, the portal must not be the only way out of a tunnel.
    with order.site.trying(dict.fromkeys(room.inside, _PORTAL)):
        return tasks if order.has_way_out(room.doorstep) else []


def _make_way_to_a_room(step: StepContext, site: Site, feet: Point) -> bool:
    across, up = range(-_RADIUS, _RADIUS + 1), range(-_HEIGHT, _HEIGHT + 1)
    places = sorted((moved(feet, by) for by in itertools.product(across, up, across)), key=feet.distance)
    doorsteps = (at for at in places if at.distance(feet) > 2 and any(_rooms_at(site, at)))
    for doorstep in itertools.islice(doorsteps, _MOST_TRIED_SITES):
        with suppress(Unreachable):
            walk_or_dig(step, Goal.near(doorstep))
            return True
    return False


def _rooms_at(site: Site, doorstep: Point) -> Iterator[_Room]:
    if not site[above(doorstep, -1)].is_cube:
        return
    for side in SIDES:
        axis: Axis = "x" if side.z else "z"
        along = Point(abs(side.z), 0, abs(side.x))
        corner = Point(doorstep.x + side.x - along.x, doorstep.y, doorstep.z + side.z - along.z)
        frame = nether_portal(corner, axis)
        doorsteps = (doorstep, moved(doorstep, along))
        floor = [above(at, -1) for at in (*doorsteps, *frame) if at.y == doorstep.y]
        if not all(site[at].is_cube for at in floor):
            continue
        front = [above(at, up) for at in doorsteps for up in range(FRAME_HEIGHT)]
        blueprint = {**frame, **{at: "air" for at in front if site[at].kind != "open"}}
        digs = [at for at, block in blueprint.items() if not (holds(site[at], block) or is_free(site[at]))]
        # Obsidian that is there already belongs to something else, such as another portal.
        is_taken = any(site[at].name in ("obsidian", "nether_portal") for at in frame)
        if not is_taken and _is_safe(site, [*frame, *front], digs):
            yield _Room(doorstep, blueprint, [at for at in frame if frame[at] == "air"], len(digs))


def _is_safe(site: Site, places: list[Point], digs: list[Point]) -> bool:
    if not all(site[at].is_natural and not site[above(at)].falls for at in digs):
        return False
    around = {beside for at in places for beside in neighbours(at)}
    return not any(site[at].is_fluid or site[at].kind in ("harmful", "unloaded") for at in around)
