"""Digging, placing and clicking blocks."""

from typing import TypedDict

from blackbox.client.capabilities import Capability
from blackbox.errors import StepFailed
from blackbox.game import game_data
from blackbox.game.crosshair import EYE_HEIGHT
from blackbox.game.model import Block, Button, Point
from blackbox.game.server_clock import TICK_SECONDS
from blackbox.game.sites import Site, falls
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.locators import REACH, point_of
from blackbox.steps.player_state import PlayerState
from blackbox.steps.verbs.block_change import BlockChange, is_unloaded
from blackbox.steps.verbs.keys import sneaking_if
from blackbox.steps.verbs.refusal import is_refusal_expected

FACES = {
    "up": Point(0, 1, 0),
    "north": Point(0, 0, -1),
    "south": Point(0, 0, 1),
    "west": Point(-1, 0, 0),
    "east": Point(1, 0, 0),
    "down": Point(0, -1, 0),
}
_REPLACEABLE = (
    "water",
    "lava",
    "short_grass",
    "grass",
    "tall_grass",
    "fern",
    "large_fern",
    "snow",
    "fire",
    "vine",
)


class _BlockClick(TypedDict, total=False):
    button: Button
    sneak: bool


def distance_from_eyes(feet: Point, block: Point) -> float:
    return Point(feet.x, feet.y + EYE_HEIGHT, feet.z).distance(Point(*(value + 0.5 for value in block)))


def _within_reach(step: StepContext) -> Point:
    """Wait until the step's block is in reach. Further away nothing happens, as it does in a refusal."""
    place = point_of(step.value)

    def close_enough() -> None:
        feet = step.player.position()
        distance = distance_from_eyes(feet, place)
        if distance > REACH:
            seen = f"the player is at {feet}, {distance:.1f} blocks away"
            raise ConditionNotMet(
                f"The block at {place} is out of reach", seen=seen, hint="Get closer with `walk_to` first."
            )
        if step.player.can(Capability.LOADED_CHUNKS) and is_unloaded(step.player, step.player.block(place)):
            raise ConditionNotMet(f"The server has not sent the chunk of the block at {place}")

    step.actor.raise_if_dead_or_kicked()
    step.wait_for(close_enough)
    return place


def reachable_block(step: StepContext, verb: str) -> Point:
    """Wait until the step's block is in reach and is not air. `verb` is for the message."""
    place = _within_reach(step)

    def is_there() -> None:
        if step.player.block(place).is_air:
            raise ConditionNotMet(
                f"There is no block to {verb} at {place}", seen="air", hint="y is the block's own height."
            )

    step.wait_for(is_there)
    return place


def dig(step: StepContext) -> None:
    dig_at(step, reachable_block(step, "dig"))


def dig_at(step: StepContext, place: Point) -> None:
    before = step.player.block(place)
    ticks = step.do.start_digging(place)
    BlockChange(step, place, before, dig_seconds=ticks * TICK_SECONDS).check_outcome()


def dig_unconfirmed(step: StepContext, place: Point) -> BlockChange:
    """Dig without waiting for the server, which may yet put the block back. It needs DIG_PROGRESS."""
    before = step.player.block(place)
    ticks = step.do.start_digging(place)
    change = BlockChange(step, place, before, dig_seconds=ticks * TICK_SECONDS)
    change.await_end_of_dig()
    return change


def place(step: StepContext) -> None:
    place_at(step, _within_reach(step))


def place_at(step: StepContext, destination: Point) -> None:
    before = step.player.block(destination)
    if not is_replaceable(before):
        hint = "`place` names where the new block goes, not the block to click."
        raise StepFailed(f"There is already a block at {destination}", seen=before.id, hint=hint)
    held = PlayerState(step.player).held.item
    if not held.count:
        raise StepFailed("The player holds nothing to place", hint="Take a block in hand with `hold` first.")
    feet = step.player.position()
    face, support, is_usable = _support(step, destination, feet)
    if is_refusal_expected(step):
        obstacles = {
            f"the player holds {held.id}, which is not a block": not game_data.may_place_a_block(held.id),
            "the player stands in that place": stands_in(feet, destination),
            "the only block to place it against takes the click itself": is_usable,
            **_rules_of_the_world(step, held.id, destination),
        }
        if obstacle := next((obstacle for obstacle, applies in obstacles.items() if applies), None):
            raise StepFailed("Nothing would be placed even if the server allowed it", seen=obstacle)
    with sneaking_if(step, is_usable):
        step.do.right_click_block(support, face)
    BlockChange(step, destination, before).check_outcome()


def _rules_of_the_world(step: StepContext, block: str, place: Point) -> dict[str, bool]:
    """The game's own reasons for a block not to stay, each with whether it applies. The mod tells none."""
    if not step.player.can(Capability.PATH_CONTROL):
        return {}
    is_over_a_gap = is_replaceable(step.player.block(place._replace(y=place.y - 1)))
    return {
        "the place is beyond the world's height limit": Site.around(step.player)[place].is_outside,
        f"{block} would fall from that place": is_over_a_gap and falls(step.player, block),
    }


def _support(step: StepContext, destination: Point, feet: Point) -> tuple[str, Point, bool]:
    """Choose a neighbouring block to place against.

    Return the face to click, that block, and whether a click without sneaking would use it, as with a chest.
    """
    usable = None
    for face, direction in FACES.items():
        support = Point(*(at - offset for at, offset in zip(destination, direction, strict=True)))
        block = step.player.block(support)
        if is_replaceable(block) or distance_from_eyes(feet, support) > REACH:
            continue
        if not game_data.takes_a_click(block.id):
            return face, support, False
        usable = usable or (face, support, True)
    if usable is None:
        raise StepFailed(
            f"Nothing within reach is next to {destination} to place a block against",
            hint="Build outwards from the ground, and stand close.",
        )
    return usable


def stands_in(feet: Point, block: Point) -> bool:
    """Whether a player, who is 0.6 blocks wide and 1.8 high, overlaps the block."""
    beside = max(abs(feet.x - block.x - 0.5), abs(feet.z - block.z - 0.5))
    return beside < 0.8 and block.y - 1.8 < feet.y < block.y + 1


def is_replaceable(block: Block) -> bool:
    """Whether a block can be placed here without breaking this one first."""
    return block.is_air or block.id in _REPLACEABLE


def click_block(step: StepContext) -> None:
    click: _BlockClick = step.value
    place = reachable_block(step, "click")
    with sneaking_if(step, click.get("sneak", False)):
        if click.get("button", "right") == "right":
            step.do.right_click_block(place)
        else:
            step.do.left_click_block(place)
