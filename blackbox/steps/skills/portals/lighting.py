"""The verb `light_portal`, and recognising the frame of a nether portal."""

import itertools
from collections.abc import Iterable

from blackbox.errors import StepFailed
from blackbox.game.block_scan import moved
from blackbox.game.ids import short_id
from blackbox.game.model import Point
from blackbox.game.routes import Goal, blocks_in_sight
from blackbox.game.sites import Site
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.locators import point_of
from blackbox.steps.skills.arguments import SEARCH_RADIUS
from blackbox.steps.skills.building.obstacles import note_refusal
from blackbox.steps.skills.building.standpoints import above, can_stand, sees_face, stand_at
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.inventory import carried, hold_item, inventory_error
from blackbox.steps.skills.travel import travel
from blackbox.steps.verbs.block_change import is_unloaded
from blackbox.steps.verbs.blocks import FACES
from blackbox.steps.verbs.refusal import REFUSAL_SECONDS, is_refusal_expected
from blackbox.steps.watch import watch

_LIGHTERS = ("flint_and_steel", "fire_charge")
_NARROWEST, _LOWEST, _LARGEST = 2, 3, 21  # The game's limits for the opening of a frame.
_EMPTY = ("air", "cave_air", "fire")
_LIT = "nether_portal"
_MOST_STANDPOINTS = 32
_FRAME_HINT = "A frame is of obsidian, and empty inside: 2 to 21 blocks wide and 3 to 21 high."


@says_where_it_failed
def light_portal(step: StepContext) -> None:
    if is_refusal_expected(step) and short_id(step.player.facts()["dimension"]) == "the_end":
        raise StepFailed("The game lights no portal in the End, so a refusal would prove nothing")
    lighter = next((item for item in _LIGHTERS if item in carried(step.player)), None)
    if lighter is None:
        raise inventory_error(f"no {' or '.join(_LIGHTERS)}", step.player)
    opening = _find_opening(step)
    sill = _walk_to_sill(step, opening)
    hold_item(step, lighter)
    if _lit(step, opening):
        raise StepFailed(f"The portal at {opening[0]} was lit before the player got to it")
    step.do.right_click_block(sill, "up")

    def is_lit() -> None:
        if len(_lit(step, opening)) < len(opening):
            raise ConditionNotMet(
                f"The server did not light the portal at {opening[0]}",
                seen=step.player.block(above(sill)).id,
                hint="Is the area protected, or does this world allow no portals?",
            )

    def stays_dark() -> None:
        if _lit(step, opening[:1]):
            title = f"The server let the player light the portal at {opening[0]}"
            raise StepFailed(title, expected="a refusal", seen=_LIT)

    if is_refusal_expected(step):
        step.session.settle(step.timeout)
        watch(step, stays_dark, REFUSAL_SECONDS, reads_state=True)
        step.actor.raise_if_dead_or_kicked()
        note_refusal(step, opening[0])
    else:
        step.wait_for(is_lit)  # The client predicts neither fire nor a portal.
        step.progress(f"lit the portal at {opening[0]}")


def _lit(step: StepContext, places: Iterable[Point]) -> list[Point]:
    blocks = {place: step.player.block(place) for place in places}
    if any(is_unloaded(step.player, block) for block in blocks.values()):
        raise StepFailed("The frame is no longer loaded, so there is no telling what became of it")
    return [place for place, block in blocks.items() if block.id == _LIT]


def _find_opening(step: StepContext) -> list[Point]:
    site = Site.around(step.player)
    if step.value != "now":
        place = point_of(step.value)
        # The place may be in the opening, in the frame or one of its corners.
        near = sorted(
            (moved(place, by) for by in itertools.product((0, -1, 1), repeat=3)), key=place.distance
        )
        starts, where = near, f"at {place}"
    else:
        obsidian = blocks_in_sight(step.player, ["obsidian"], SEARCH_RADIUS)
        starts, where = [above(block) for block in obsidian], "in sight"
    for start, along in itertools.product(starts, (FACES["east"], FACES["south"])):
        if opening := opening_around(site, start, along):
            return opening
    seen = "a portal that is lit already" * any(site[start].name == _LIT for start in starts)
    raise StepFailed(f"There is no unlit portal frame {where}", seen=seen, hint=_FRAME_HINT)


def opening_around(site: Site, start: Point, along: Point) -> list[Point]:
    """The places inside the whole frame around `start`, lowest first. The corners do not matter."""

    def at(origin: Point, across: int, up: int) -> Point:
        return Point(origin.x + along.x * across, origin.y + up, origin.z + along.z * across)

    def empty_run(origin: Point, across: int, up: int) -> int:
        lengths = range(_LARGEST + 1)
        return next((n for n in lengths if site[at(origin, n * across, n * up)].name not in _EMPTY), 0)

    if not (below := empty_run(start, 0, -1)) or not (behind := empty_run(start, -1, 0)):
        return []
    corner = at(start, 1 - behind, 1 - below)
    width, height = empty_run(corner, 1, 0), empty_run(corner, 0, 1)
    if width < _NARROWEST or height < _LOWEST:
        return []
    opening = [at(corner, across, up) for up in range(height) for across in range(width)]
    frame = [at(corner, across, up) for across in range(width) for up in (-1, height)]
    frame += [at(corner, across, up) for across in (-1, width) for up in range(height)]
    is_whole = all(site[place].name == "obsidian" for place in frame)
    return opening if is_whole and all(site[place].name in _EMPTY for place in opening) else []


def _walk_to_sill(step: StepContext, opening: list[Point]) -> Point:
    """Go to a place outside the frame that shows the top of one of its lowest blocks, and return that."""
    site, here = Site.around(step.player), step.player.position()
    lowest = [place for place in opening if place.y == opening[0].y and site[place].is_air]
    sills = {
        feet: above(place, -1)
        for place in lowest
        for feet in (moved(place, by) for by in itertools.product(range(-3, 4), (-1, 0, 1), range(-3, 4)))
        if feet not in opening and can_stand(site, feet) and sees_face(site, feet, above(place, -1), place)
    }
    if not sills:
        raise StepFailed(f"There is no place to stand from which to light the frame at {opening[0]}")
    places = sorted(sills, key=lambda feet: (feet.distance(sills[feet]) > 2, feet.distance(here)))
    places = [*places[:_MOST_STANDPOINTS], *sorted(places, key=here.distance)[:_MOST_STANDPOINTS]]
    feet = places[travel(step, [Goal.near(place) for place in places]) or 0]
    stand_at(step, feet)
    return sills[feet]
