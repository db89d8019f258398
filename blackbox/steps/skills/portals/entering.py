"""The verb `enter_portal`."""

from collections.abc import Callable

from blackbox.errors import StepFailed
from blackbox.game.block_scan import moved
from blackbox.game.model import Point
from blackbox.game.routes import Goal, blocks_in_sight, route_progress
from blackbox.game.sites import Site
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.locators import point_of
from blackbox.steps.skills.arguments import SEARCH_RADIUS
from blackbox.steps.skills.building.standpoints import SIDES, above, can_stand, neighbours
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.inventory import close_screens
from blackbox.steps.skills.travel import travel, whereabouts
from blackbox.steps.skills.walking import block_of, walking
from blackbox.steps.verbs.block_change import is_unloaded
from blackbox.steps.verbs.blocks import stands_in
from blackbox.steps.verbs.refusal import REFUSAL_SECONDS, is_refusal_expected
from blackbox.steps.watch import watch

# How long a player stands in each kind of portal before the game moves it.
_DELAY_SECONDS = {"nether_portal": 4.0, "end_portal": 0.0}
_COOLDOWN_SECONDS = 0.6  # A player who came out of a portal must have left it for 10 ticks.
_STEP_SECONDS = 5
_PUSHED_BACK = 8  # A server that moves the player further than this has not refused it.
_MOST_DOORSTEPS = 64
_LOADED_RADIUS = 8


@says_where_it_failed
def enter_portal(step: StepContext) -> None:
    doorstep, portal = _walk_to_portal(step)
    kind = step.player.block(portal).id
    if kind not in _DELAY_SECONDS:
        raise StepFailed(f"The portal at {portal} has gone out", seen=kind)
    step.pause(_COOLDOWN_SECONDS)
    arrivals, origin = step.player.arrivals(), step.player.facts()["dimension"]

    def has_left() -> bool:
        step.actor.raise_if_dead_or_kicked()
        return step.player.arrivals() > arrivals

    touched = _step_in(step, doorstep, portal, has_left)
    if is_refusal_expected(step):
        _be_refused(step, portal, kind, has_left, touched=touched)
        return

    def has_arrived() -> None:
        if not has_left():
            raise ConditionNotMet(
                f"The portal at {portal} did not take the player to another world",
                seen=lambda: whereabouts(step),
                hint="Does a plugin forbid it, or has the server no such world?",
            )

    step.progress(f"waiting in the portal at {portal}")
    step.wait_for(has_arrived, extra=_DELAY_SECONDS[kind])
    step.session.note_action()
    step.wait_for(lambda: _ensure_loaded(step))
    step.actor.raise_if_dead_or_kicked()
    step.progress(f"went from {origin} to {step.player.facts()['dimension']}")


def _walk_to_portal(step: StepContext) -> tuple[Point, Point]:
    """Go to a place beside a portal, which also leads out of one. Return that place and the portal's."""
    site = Site.around(step.player)
    if step.value != "now":
        place = point_of(step.value)
        if site[place].name not in _DELAY_SECONDS:
            raise StepFailed(f"There is no portal at {place}", seen=site[place].name)
        blocks = _connected(site, place)
    elif nearest := next(iter(blocks_in_sight(step.player, list(_DELAY_SECONDS), SEARCH_RADIUS)), None):
        blocks = _connected(site, nearest)
    else:
        raise StepFailed("There is no portal in sight", hint="Light a frame with `light_portal` first.")
    lowest = min(block.y for block in blocks)
    ways = [
        (doorstep, block)
        for block in blocks
        for doorstep in (above(moved(block, side), up) for side in SIDES for up in (0, -1, 1))
        if block.y == lowest and can_stand(site, doorstep)
        if doorstep.y >= block.y or site[above(doorstep, 2)].kind == "open"
    ][:_MOST_DOORSTEPS]
    if not ways:
        raise StepFailed(f"There is no place to stand beside the portal at {blocks[0]}")
    close_screens(step)
    return ways[travel(step, [Goal.near(doorstep) for doorstep, _ in ways]) or 0]


def _connected(site: Site, start: Point) -> list[Point]:
    blocks = [start]
    for block in blocks:
        blocks += [at for at in neighbours(block) if site[at].name == site[start].name and at not in blocks]
    return blocks


def _step_in(step: StepContext, doorstep: Point, portal: Point, has_left: Callable[[], bool]) -> bool:
    """Walk in, and return whether the player was seen in the portal."""
    touched = False

    def has_stopped() -> None:
        nonlocal touched
        if has_left():
            return
        is_walking = route_progress(step.player) == "walking"
        touched |= stands_in(step.player.position(), portal)
        if is_walking:
            raise ConditionNotMet(f"The player did not get into the portal at {portal}")

    with walking(step):
        step.do.start_following([doorstep, portal])
        step.wait_for(has_stopped, settled=False, extra=_STEP_SECONDS)
    return touched


def _be_refused(
    step: StepContext, portal: Point, kind: str, has_left: Callable[[], bool], *, touched: bool
) -> None:
    def stays() -> None:
        if has_left() or step.player.position().distance(portal) > _PUSHED_BACK:
            seen = f"the player came to {step.player.position()} in {step.player.facts()['dimension']}"
            raise StepFailed(
                f"The portal at {portal} let the player through", expected="a refusal", seen=seen
            )

    stays()
    if not touched:
        raise StepFailed(f"The player did not get into the portal at {portal}", seen=whereabouts(step))
    # A server may take long to prepare the other side, so a shorter watch would take slowness for a refusal.
    watch(step, stays, _DELAY_SECONDS[kind] + max(step.timeout, REFUSAL_SECONDS), reads_state=False)


def _ensure_loaded(step: StepContext) -> None:
    x, y, z = block_of(step.player.position())
    span = (-_LOADED_RADIUS, _LOADED_RADIUS)
    around = (Point(x + east, y, z + south) for east in span for south in span)
    if any(is_unloaded(step.player, step.player.block(place)) for place in around):
        raise ConditionNotMet("The server has not sent the chunks around the player in the new world")
