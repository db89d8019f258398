"""Digging a straight tunnel or stairs."""

from blackbox.errors import StepFailed
from blackbox.game.block_scan import moved
from blackbox.game.fluids import FLUIDS
from blackbox.game.model import Point
from blackbox.steps.context import StepContext
from blackbox.steps.skills.arguments import TunnelArguments
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.inventory import close_screens
from blackbox.steps.skills.tools import break_block
from blackbox.steps.skills.walking import block_of, go_near
from blackbox.steps.verbs.blocks import is_replaceable

_MOST_FALLING_BLOCKS = 16
_SIDES = {"north": (0, 0, -1), "south": (0, 0, 1), "west": (-1, 0, 0), "east": (1, 0, 0), "up": (0, 1, 0)}
_SLOPES = {"level": 0, "down": -1, "up": 1}


@says_where_it_failed
def tunnel(step: StepContext) -> None:
    wanted: TunnelArguments = step.value
    east, _, south = _SIDES[wanted["direction"]]
    rise = _SLOPES[wanted.get("slope", "level")]
    close_screens(step)
    here = block_of(step.player.position())
    for done in range(wanted["length"]):
        step.progress(f"tunnelled {done} of {wanted['length']}")
        ahead = Point(here.x + east, here.y + rise, here.z + south)
        headroom = [here._replace(y=here.y + 2)] if rise > 0 else []
        column = [ahead._replace(y=y) for y in range(int(max(here.y, ahead.y)) + 1, int(ahead.y) - 1, -1)]
        try:
            if is_replaceable(floor := step.player.block(ahead._replace(y=ahead.y - 1))):
                raise StepFailed(f"There is no floor under {ahead}", seen=floor.id)
            for place in (*headroom, *column):
                _clear(step, place)
            go_near(step, ahead, 0)
        except StepFailed as error:
            raise error.retitled(f" (tunnelled {done} of {wanted['length']})") from None
        here = ahead
    step.progress(f"ended at {here}")


def _clear(step: StepContext, place: Point) -> None:
    for offset in ((0, 0, 0), *_SIDES.values()):
        beside = moved(place, offset)
        if (liquid := step.player.block(beside).id).endswith(FLUIDS):
            raise StepFailed(f"The tunnel would let in {liquid} at {beside}")
    for _ in range(_MOST_FALLING_BLOCKS):
        if is_replaceable(block := step.player.block(place)):
            return
        break_block(step, block.id, place)
    raise StepFailed(f"The place {place} keeps filling up")
