"""Looking for a kind of block, from where the player stands or on foot."""

import itertools
import time
from collections.abc import Callable, Iterator, Sequence

from blackbox.client.capabilities import Capability
from blackbox.errors import StepFailed
from blackbox.game import block_scan, game_data
from blackbox.game.model import Point
from blackbox.game.routes import Goal
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.skills.arguments import SEARCH_RADIUS, BlockArguments
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.travel import fluid_at, travel
from blackbox.steps.skills.walking import Unreachable, block_of, go_near
from blackbox.steps.verbs.replies import check_and_save

_LEG = 16  # The length in blocks of one straight part of the spiral.
_LEGS_BETWEEN_RINGS = 2
_SEARCH_INTERVAL_SECONDS = 0.5
_MOST_BLOCKED_LEGS = 8  # So many in a row are more than a lake or a cliff explains.


def no_block_found(blocks: Sequence[str], radius: int) -> ConditionNotMet:
    return ConditionNotMet(
        f"No {' or '.join(blocks)} is in sight within {radius} blocks",
        hint="Only blocks with a side open to the air count. `explore` and `tunnel` look further.",
    )


def find_block(step: StepContext) -> None:
    wanted = BlockArguments.of(step)
    blocks, radius = wanted.blocks, wanted.radius

    has_found = True  # It stays true if what fails is the step's `check`.

    def find() -> None:
        nonlocal has_found
        has_found = True
        if not _report_nearest(step, blocks, radius):
            has_found = False
            raise no_block_found(blocks, radius)

    try:
        step.wait_for(find)
    except StepFailed:
        if not (has_found or step.player.can(Capability.BLOCK_SEARCH)):
            step.actor.raise_if_dead_or_kicked()
            block_scan.raise_if_cut_short(blocks, radius)
        raise


def _report_nearest(step: StepContext, blocks: Sequence[str], radius: int) -> bool:
    """Give the nearest such block to the step's `check` and `save`, and return whether there is one."""
    found = game_data.nearest_blocks(step.player, blocks, radius)
    for name, place in found:
        check_and_save(step, {"block": name, **place._asdict()})
    return bool(found)


@says_where_it_failed
def explore(step: StepContext) -> None:
    wanted = BlockArguments.of(step)
    blocks, furthest = wanted.blocks, wanted.distance
    if not any(game_data.digging(step.player, block) for block in blocks):
        raise StepFailed(f"This version of the game has no block {' or '.join(blocks)}")
    start, next_search, blocked = block_of(step.player.position()), 0.0, 0

    def away() -> str:
        return f"{block_of(step.player.position()).distance(start):.0f} blocks from the start"

    def finds_it() -> bool:
        nonlocal next_search
        if time.monotonic() < next_search:
            return False
        next_search = time.monotonic() + _SEARCH_INTERVAL_SECONDS
        step.progress(f"searching {away()}")
        # A swimmer goes on to the shore, since the next step could do little in the water.
        is_swimming = fluid_at(step, block_of(step.player.position()))
        return not is_swimming and bool(game_data.nearest_blocks(step.player, blocks, SEARCH_RADIUS))

    for legs, (east, south) in enumerate(spiral()):
        if _report_nearest(step, blocks, SEARCH_RADIUS):
            step.progress(f"found it {away()}" if legs else "")
            return
        if max(abs(east), abs(south)) > furthest:
            raise no_block_found(blocks, furthest).to_failure()
        try:
            _walk_leg(step, wanted, start.x + east, start.z + south, finds_it)
            blocked = 0
        except Unreachable:
            blocked += 1
            if blocked == _MOST_BLOCKED_LEGS:
                raise


def _walk_leg(
    step: StepContext, wanted: BlockArguments, x: float, z: float, until: Callable[[], object]
) -> None:
    level = Point(x, block_of(step.player.position()).y, z)
    if step.player.facts().get("flying"):
        go_near(step, level, _LEG / 3, until)
        return
    try:
        travel(step, Goal.column(x, z, _LEG / 3), dig=wanted.dig, build=wanted.build, until=until)
    except Unreachable as no_route:
        # A route does not climb, but the pathfinder does.
        if not game_data.nearest_blocks(step.player, ["ladder"], _LEG):
            raise
        try:
            go_near(step, level, _LEG / 3, until)
        except Unreachable:
            raise no_route from None


def spiral() -> Iterator[tuple[int, int]]:
    """Yield offsets along a spiral that starts eastwards. Its rings lie one search radius apart."""
    east, south = 0, 0
    for turn, (dx, dz) in enumerate(itertools.cycle(((1, 0), (0, 1), (-1, 0), (0, -1)))):
        for _ in range((turn // 2 + 1) * _LEGS_BETWEEN_RINGS):
            east, south = east + dx * _LEG, south + dz * _LEG
            yield east, south
