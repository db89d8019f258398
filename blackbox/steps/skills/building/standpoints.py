"""Where a player can stand on a building site, and what it can click from there."""

import math
from collections import deque
from collections.abc import Callable, Iterator

from blackbox.game.block_scan import moved
from blackbox.game.crosshair import EYE_HEIGHT
from blackbox.game.model import Point
from blackbox.game.routes import Goal, plan_route
from blackbox.game.sites import Site
from blackbox.steps.context import StepContext
from blackbox.steps.skills.footing import has_arrived
from blackbox.steps.skills.travel import travel, whereabouts
from blackbox.steps.skills.walking import Unreachable, walking
from blackbox.steps.verbs.blocks import FACES

SIDES = (FACES["north"], FACES["south"], FACES["west"], FACES["east"])
REACH = 4.3  # The game allows 4.5, and the player does not stand exactly in the middle of its block.
_OFF_MIDDLE = 0.13  # The player stops up to this far from the middle of a block.
_LOWEST_FLOOR = 0.8  # From a lower block, such as a slab, the next whole one is too high to jump on.
_RAY_STEP = 0.07
_ANYWHERE = 1024  # A goal this wide is met where the route starts.


def above(place: Point, height: float = 1) -> Point:
    return Point(place.x, place.y + height, place.z)


def neighbours(place: Point) -> list[Point]:
    """The six blocks around, the one below first."""
    return [moved(place, by) for by in (FACES["down"], *SIDES, FACES["up"])]


def can_stand(site: Site, feet: Point) -> bool:
    floor = site[above(feet, -1)]
    if floor.kind != "floor" or floor.top < _LOWEST_FLOOR:
        return False
    if site[feet].kind != "open" or site[above(feet)].kind != "open":
        return False
    return all(site[moved(body, side)].name != "lava" for body in (feet, above(feet)) for side in SIDES)


def walkable(
    site: Site, start: Point, is_inside: Callable[[Point], bool], *, outwards: bool = False
) -> Iterator[Point]:
    """The places to which the player can walk and from which it can walk back.

    The nearest come first, unless the search is to lead `outwards` as soon as it can.
    """
    queue, seen = deque([start]), {start}
    while queue:
        yield (feet := queue.pop() if outwards else queue.popleft())
        for side in SIDES:
            for rise in (0, 1, -1):
                to = Point(feet.x + side.x, feet.y + rise, feet.z + side.z)
                if to in seen or not is_inside(to) or not can_stand(site, to):
                    continue
                if not rise or site[above(feet if rise > 0 else to, 2)].kind == "open":
                    seen.add(to)
                    queue.append(to)


def sees_face(site: Site, feet: Point, block: Point, towards: Point) -> bool:
    """Whether the player can click the middle of the block's face that borders on `towards`."""
    point = Point(*((one + other) / 2 + 0.5 for one, other in zip(block, towards, strict=True)))
    eyes = _eyes(feet)
    in_front = sum(
        (eye - at) * (to - of) for eye, at, to, of in zip(eyes, point, towards, block, strict=True)
    )
    return in_front > 2 * _OFF_MIDDLE and _sees(site, eyes, point, towards)


def sees_block(site: Site, feet: Point, block: Point) -> bool:
    return _sees(site, _eyes(feet), Point(*(value + 0.5 for value in block)), block)


def _eyes(feet: Point) -> Point:
    return Point(feet.x + 0.5, feet.y + EYE_HEIGHT, feet.z + 0.5)


def _sees(site: Site, eyes: Point, point: Point, last: Point) -> bool:
    """Whether nothing is between the eyes and the place `last`, wherever the player has stopped."""
    if (length := eyes.distance(point)) > REACH:
        return False
    steps = math.ceil(length / _RAY_STEP)
    for side in SIDES:
        x, y, z = eyes.x + side.x * _OFF_MIDDLE, eyes.y, eyes.z + side.z * _OFF_MIDDLE
        east, up, south = (point.x - x) / steps, (point.y - y) / steps, (point.z - z) / steps
        for n in range(steps):
            place = Point(math.floor(x + n * east), math.floor(y + n * up), math.floor(z + n * south))
            if place == last:
                break
            if site[place].top > 0:
                return False
    return True


def stand_at(step: StepContext, feet: Point) -> None:
    """Walk to the middle of a block, from where `sees_face` and `sees_block` have judged."""
    travel(step, Goal.near(feet))
    x, _, z = step.player.position()
    if math.hypot(x - feet.x - 0.5, z - feet.z - 0.5) > _OFF_MIDDLE:
        step_to(step, feet)


def step_to(step: StepContext, feet: Point) -> None:
    """Walk straight to the middle of the block that the player is in, or of the next."""
    with walking(step):
        step.do.start_following([feet])
        if not has_arrived(step, 1):
            raise Unreachable(f"Something keeps the player from walking to {feet}", seen=whereabouts(step))


def standpoint(step: StepContext) -> Point:
    """The block that the player stands in. On an edge, that is the one above the block that carries it."""
    return plan_route(step.player, [Goal.near(step.player.position(), _ANYWHERE)]).start
