"""Placing a block to stand on, and the blocks that the player can spare for that."""

import time
from collections.abc import Callable

from blackbox.game.model import Point
from blackbox.game.routes import route_progress
from blackbox.steps.context import POLL_SECONDS, StepContext
from blackbox.steps.skills.inventory import hold_item
from blackbox.steps.verbs.block_change import BlockChange
from blackbox.steps.verbs.blocks import FACES

# The blocks that a skill may use up unasked, the least useful first.
RUBBLE = ("dirt", "netherrack", "granite", "diorite", "andesite", "tuff", "cobbled_deepslate", "cobblestone")
_LONGEST_MOVE_SECONDS = 5


def has_arrived(step: StepContext, moves: int, on_poll: Callable[[], object] = lambda: None) -> bool:
    """Wait for the end of the moves that the client has begun, and return whether it made them all.

    The client gives up by itself when a move takes too long, but only while it is in a world.
    """
    end = time.monotonic() + step.timeout + moves * _LONGEST_MOVE_SECONDS
    while (progress := route_progress(step.player)) == "walking" and time.monotonic() < end:
        on_poll()
        step.session.sleep(2 * POLL_SECONDS)
        step.session.on_waiting()
    step.actor.raise_if_dead_or_kicked()
    return progress == "arrived"


def place_footing(step: StepContext, block: str, support: Point, place: Point) -> bool:
    """Place a block on or beside the one under the feet. Return False if the player did not get to click."""
    hold_item(step, block)
    before = step.player.block(place)
    step.do.start_building_footing(support, face_towards(support, place))
    if not has_arrived(step, 1):
        return False
    step.session.note_action()
    BlockChange(step, place, before).check_outcome()
    return True


def face_towards(block: Point, neighbour: Point) -> str:
    offset = (neighbour.x - block.x, neighbour.y - block.y, neighbour.z - block.z)
    return next(face for face, direction in FACES.items() if direction == offset)
