"""Walking for the skills on the mod.

Its `navigate_to` cannot be stopped, ends up to a block short of its goal, and takes lava, leaves and glass
for air. So the place to stand is chosen here, and each walk is waited out before the next begins.
"""

import itertools
import math
import time

from blackbox.client.capabilities import Capability
from blackbox.errors import Unsupported
from blackbox.game.block_scan import BlockScan, moved
from blackbox.game.model import Point
from blackbox.game.server_clock import TICK_SECONDS
from blackbox.steps.context import StepContext
from blackbox.steps.locators import middle
from blackbox.steps.skills.walking import ProgressTimer, block_of
from blackbox.steps.verbs.blocks import distance_from_eyes

_REACH = 4.4
_SHORT_BY = 1.4  # One block, and the 0.3 within which the mod counts a block as reached.
_MOST_PLACES_TRIED = 4
_STILL_SECONDS = 0.3
_TICKS_A_BLOCK = 15  # Walking takes 5, which leaves time for a detour.
_LAST_STEPS = 2.5
_LAST_STEPS_TICKS = 15


class NoWay(Unsupported):
    """The mod's walking does not get there, though a player might."""


class LastStep:
    """Completes a walk of the mod, whose path ends at the first block that touches the goal."""

    def __init__(self, step: StepContext, goal: Point) -> None:
        self._step, self._goal = step, goal
        self._is_due = not step.player.can(Capability.PATH_CONTROL)
        self._position: Point | None = None
        self._still = ProgressTimer(step)

    def take_if_due(self, position: Point) -> None:
        """Walk straight on, once, if the player has come to rest beside the goal."""
        if position != self._position:
            self._position = position
            self._still.reset()
        is_beside = block_of(position).distance(block_of(self._goal)) <= 1
        if self._is_due and is_beside and self._still.idle_seconds > _STILL_SECONDS:
            self._is_due = False
            self._step.do.start_walking_straight(self._goal, _LAST_STEPS_TICKS)


def reach(step: StepContext, block: Point) -> None:
    """Walk until the block is within the player's reach."""
    here = step.player.position()
    if distance_from_eyes(here, block) <= _REACH:
        return
    scan = BlockScan(step.player)
    around = [moved(block, by) for by in itertools.product(range(-2, 3), range(-4, 2), range(-2, 3))]
    near = [place for place in around if distance_from_eyes(middle(place), block) <= _REACH - _SHORT_BY]
    scan.ids(moved(place, (0, up, 0)) for place in near for up in (-1, 0, 1))
    places = sorted((place for place in near if _has_footing(scan, place)), key=here.distance)
    if not any(_navigate(step, scan, place) for place in places[:_MOST_PLACES_TRIED]):
        raise _no_way(step, block)


def walk_onto(step: StepContext, point: Point) -> None:
    """Walk to a dropped item. The last steps go straight, since a path would end too far from it."""
    scan, here, goal = BlockScan(step.player), step.player.position(), block_of(point)
    if _apart(here, point) > _LAST_STEPS and not _navigate(step, scan, goal):
        raise _no_way(step, goal)
    _refuse_lava(step, scan, goal)
    # The mod jumps towards a goal that is higher, and has arrived only when it is at the goal's height.
    step.do.start_walking_straight(point, _LAST_STEPS_TICKS)
    step.session.sleep(_LAST_STEPS_TICKS * TICK_SECONDS)


def _has_footing(scan: BlockScan, place: Point) -> bool:
    return [scan.is_open(moved(place, (0, up, 0))) for up in (-1, 0, 1)] == [False, True, True]


def _navigate(step: StepContext, scan: BlockScan, goal: Point) -> bool:
    """Return False if the mod finds no path."""
    _refuse_lava(step, scan, goal)
    last = step.player.position()
    ticks = math.ceil(_TICKS_A_BLOCK * (last.distance(goal) + 2))
    if not step.do.try_start_walking(middle(goal), ticks):
        step.actor.raise_if_dead_or_kicked()
        return False
    ends_at, progress = time.monotonic() + ticks * TICK_SECONDS, ProgressTimer(step)
    while True:
        has_time = progress.pause_and_check()
        here = step.player.position()
        if here.distance(last) > 0.1:
            last = here
            progress.reset()
        elif progress.idle_seconds > _STILL_SECONDS and block_of(here).distance(goal) <= 1:
            return True
        elif not has_time and time.monotonic() > ends_at:
            raise _no_way(step, goal)


def _refuse_lava(step: StepContext, scan: BlockScan, goal: Point) -> None:
    ends = zip(block_of(step.player.position()), goal, strict=True)
    spans = (range(int(min(pair)) - 1, int(max(pair)) + 2) for pair in ends)
    between = list(itertools.starmap(Point, itertools.product(*spans)))
    for name, place in zip(scan.ids(between), between, strict=True):
        if name.endswith("lava"):
            raise NoWay(
                f"The mod cannot keep out of the lava at {place} on the way to {goal}",
                hint="Start nearer, or use the headless client (--server).",
            )


def _apart(one: Point, other: Point) -> float:
    return math.hypot(one.x - other.x, one.z - other.z)


def _no_way(step: StepContext, goal: Point) -> NoWay:
    return NoWay(
        f"The mod cannot find a way to {goal}",
        seen=f"the player is at {step.player.position()}",
        hint="It walks on full blocks only, one up or down at a time, and never digs. "
        "Start nearer, or use the headless client (--server).",
    )
