"""The verbs `bridge` and `tower`, in which the player places the blocks that it stands on."""

import itertools
from collections.abc import Sequence

from blackbox.errors import StepFailed
from blackbox.game.block_scan import moved
from blackbox.game.ids import short_id
from blackbox.game.model import Point
from blackbox.game.sites import Site, cubes_among
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.skills.arguments import as_mapping
from blackbox.steps.skills.building.blueprints import ANY_CUBE, SOIL, is_free
from blackbox.steps.skills.building.materials import ensure_supplied, spare_rubble, supplies
from blackbox.steps.skills.building.obstacles import (
    ensure_free_to_jump,
    ensure_only_the_server_could_refuse,
    naming_obstacles,
    note_refusal,
)
from blackbox.steps.skills.building.standpoints import above, standpoint, step_to
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.footing import place_footing
from blackbox.steps.skills.inventory import close_screens
from blackbox.steps.skills.walking import walking
from blackbox.steps.verbs.block_change import is_unloaded
from blackbox.steps.verbs.blocks import FACES, is_replaceable
from blackbox.steps.verbs.refusal import is_refusal_expected


@says_where_it_failed
def bridge(step: StepContext) -> None:
    start, direction = standpoint(step), FACES[step.value["direction"]]
    lengths = range(step.value["length"] + 1)
    _go_along(
        step, [moved(start, [n * int(by) for by in direction]) for n in lengths], step.value.get("block")
    )


@says_where_it_failed
def tower(step: StepContext) -> None:
    start, value = standpoint(step), as_mapping(step, "height")
    _go_along(step, [above(start, up) for up in range(value["height"] + 1)], value.get("block"))


def _go_along(step: StepContext, places: Sequence[Point], named: str | None) -> None:
    """Walk or rise through the places, and put a block under each that has none."""
    block = short_id(named.strip().lower()) if named else ANY_CUBE
    gaps = _gaps(step, places)
    ensure_supplied(step, {block: len(gaps)}, step.step.verb)
    if named and not cubes_among(step.player, [block]):
        raise StepFailed(f"A {step.step.verb} takes whole blocks, and {block} is none")
    if is_refusal_expected(step):
        ensure_only_the_server_could_refuse(step, block, above(gaps[0], -1))
    close_screens(step)
    step_to(step, places[0])
    if is_refusal_expected(step) and step.step.verb == "tower":
        ensure_free_to_jump(step)
    placed = 0
    step.progress(f"placed 0 of {len(gaps)} blocks")
    for last, feet in itertools.pairwise(places):
        try:
            if feet in gaps:
                _place(step, block, above(last, -1), above(feet, -1))
                if is_refusal_expected(step):
                    step_to(step, last)
                    note_refusal(step, above(feet, -1))
                    return
                placed += 1
                step.progress(f"placed {placed} of {len(gaps)} blocks")
            step_to(step, feet)
        except StepFailed as error:
            raise error.retitled(f" (placed {placed} of {len(gaps)} blocks)") from None
    step.wait_for(lambda: _ensure_standing(step, gaps, block))


def _gaps(step: StepContext, places: Sequence[Point]) -> list[Point]:
    """The places that need a block under them. Fail if the way is not clear."""
    site, verb, gaps = Site.around(step.player), step.step.verb, []
    for last, feet in itertools.pairwise(places):
        floor, support = above(feet, -1), above(last, -1)
        if site[floor].is_outside and site[floor].kind == "open":
            raise StepFailed(f"The place {floor} is above the world's height limit")
        for at in (feet, above(feet)):
            # A chunk that is yet to come is looked at when the player gets there.
            if site[at].kind not in ("open", "unloaded"):
                raise StepFailed(f"The {verb} has no room at {at}", seen=site[at].name)
        if is_free(site[floor]) or site[floor].kind == "unloaded":
            if last not in gaps and not site[support].is_cube:
                raise StepFailed(
                    f"There is no whole block at {support} to build from", seen=site[support].name
                )
            gaps.append(feet)
        elif site[floor].kind != "floor" or floor == last:
            raise StepFailed(f"A block is in the way of the {verb} at {floor}", seen=site[floor].name)
    if not gaps:
        hint = (
            "A bridge that takes no block proves nothing. It lies at the height of the block under the feet."
        )
        raise StepFailed("There is ground all the way, and nothing to bridge", hint=hint)
    return gaps


def _place(step: StepContext, block: str, support: Point, place: Point) -> None:
    if not is_replaceable(before := step.player.block(place)):
        raise StepFailed(f"A block has come in the way at {place}", seen=before.id)
    ensure_supplied(step, {block: 1}, step.step.verb)
    item = next(iter(spare_rubble(supplies(step), {}))) if block == ANY_CUBE else block
    with naming_obstacles(step, item, place), walking(step):
        if not place_footing(step, item, support, place):
            raise StepFailed(f"Something keeps the player from placing a block at {place}")


def _ensure_standing(step: StepContext, gaps: Sequence[Point], placed: str) -> None:
    for floor in (above(feet, -1) for feet in gaps):
        block = step.player.block(floor)
        is_other = placed not in (ANY_CUBE, block.id) and {placed, block.id} != SOIL
        if (is_replaceable(block) or is_other) and not is_unloaded(step.player, block):
            raise ConditionNotMet(f"The block that the player placed at {floor} is gone", seen=block.id)
