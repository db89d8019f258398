"""Using a crafting table or a furnace: one nearby, or the player's own, which it then picks up."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from blackbox.client.capabilities import Capability
from blackbox.errors import StepFailed
from blackbox.game import game_data
from blackbox.game.model import Point
from blackbox.game.routes import Goal
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.skills.harvesting import harvest
from blackbox.steps.skills.inventory import close_screens, closing, hold_item
from blackbox.steps.skills.mod import stations as mod_stations
from blackbox.steps.skills.passages import dig_to_end_of, plan_passage
from blackbox.steps.skills.tools import can_harvest
from blackbox.steps.skills.travel import fluid_at
from blackbox.steps.skills.walking import Unreachable, block_of, reach
from blackbox.steps.verbs.blocks import is_replaceable, place_at, stands_in

_NEARBY = 16
_SLIDE_SECONDS, _MOST_SLIDES = 0.1, 10
_AT_REST = 0.01  # A player who moves less than this in two ticks has stopped.


class NoStation(StepFailed):
    """The player has no station of its own, and none nearby is free and can be reached."""

    is_retryable = True


def stations_nearby(step: StepContext) -> frozenset[str]:
    kinds = ("crafting_table", "furnace")
    return frozenset(kind for kind in kinds if game_data.nearest_blocks(step.player, [kind], _NEARBY))


def walk_to_station(step: StepContext, kind: str) -> Point | None:
    close_screens(step)
    if not step.player.can(Capability.BLOCK_SEARCH):
        return mod_stations.walk_to_station(step, kind)
    for _, place in game_data.nearest_blocks(step.player, [kind], _NEARBY, most=2):
        with suppress(Unreachable):
            reach(step, place)
            return place
    return None


@contextmanager
def working_at(step: StepContext, kind: str, found: Point | None) -> Iterator[Point]:
    """Keep the station's menu open meanwhile. If none was `found`, the player places its own.

    After a failure the player's own stays where it is, and the next step finds it there.
    """
    place = found or put_down(step, kind)
    step.do.open_container(place)

    def opened() -> None:
        menu = step.player.menu()
        if menu is None or menu.type != kind:
            raise ConditionNotMet(f"The {kind} at {place} did not open", hint="Is the area protected?")

    with closing(step):
        step.wait_for(opened)
        yield place
    # Without a pickaxe a furnace would be lost. In creative mode the player still has it, and nothing drops.
    if found is None and can_harvest(step, kind) and step.player.facts()["game_mode"] != "creative":
        harvest(step, kind, place)


def put_down(step: StepContext, kind: str) -> Point:
    """Place a carried block beside the player, and return its place."""
    if step.player.can(Capability.PATH_CONTROL) and (_is_in_water(step) or _free_place(step) is None):
        _make_room(step)
    _come_to_rest(step)
    place = _free_place(step)
    if place is None:
        seen = f"the player is at {step.player.position()}"
        raise StepFailed(f"There is no room to put the {kind} down", seen=seen)
    hold_item(step, kind)
    place_at(step, place)
    return place


def _come_to_rest(step: StepContext) -> None:
    """After a walk the player slides on, and could end up in the place that it has chosen."""
    last = step.player.position()
    for _ in range(_MOST_SLIDES):
        step.session.sleep(_SLIDE_SECONDS)
        if (now := step.player.position()).distance(last) < _AT_REST:
            return
        last = now


def _make_room(step: StepContext) -> None:
    if route := plan_passage(step, Goal.room()):
        with suppress(Unreachable):
            dig_to_end_of(step, route)


def _is_in_water(step: StepContext) -> bool:
    return fluid_at(step, block_of(step.player.position())) is not None


def _free_place(step: StepContext) -> Point | None:
    feet = step.player.position()
    here = block_of(feet)
    around = (
        Point(here.x + east, here.y + up, here.z + south)
        for east, up, south in itertools.product(range(-2, 3), (0, 1, -1), range(-2, 3))
    )
    for place in sorted(around, key=lambda place: (place.y != here.y, place.distance(here))):
        is_clear = not stands_in(feet, place) and step.player.block(place).is_air
        if is_clear and not is_replaceable(step.player.block(place._replace(y=place.y - 1))):
            return place
    return None
