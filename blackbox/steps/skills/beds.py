"""Getting to a bed: one that is in sight, or else the player's own, which it puts down."""

import itertools
import math
from collections.abc import Iterator, Sequence

from blackbox.game.block_scan import moved
from blackbox.game.model import Block, Point
from blackbox.game.routes import Goal, blocks_in_sight
from blackbox.steps.context import StepContext
from blackbox.steps.skills.arguments import SEARCH_RADIUS
from blackbox.steps.skills.inventory import carried, hold_item, inventory_error
from blackbox.steps.skills.travel import travel
from blackbox.steps.skills.walking import Unreachable, block_of
from blackbox.steps.verbs.blocks import FACES, is_replaceable, place_at

_COLOURS = (
    *("white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray"),
    *("light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black"),
)
BEDS = tuple(f"{colour}_bed" for colour in _COLOURS)
_MOST_CANDIDATES = 16
_ROOM_RADIUS = 4


def go_to_a_bed(step: StepContext, *, may_place: bool) -> Point:
    """Go to the nearest bed, a free one if possible, and return the half that the player stands beside."""
    own = next((item for item in carried(step.player) if item in BEDS), None) if may_place else None
    beds = list(blocks_in_sight(step.player, BEDS, SEARCH_RADIUS))[: 2 * _MOST_CANDIDATES]
    free = _free(step, beds)
    if free or (beds and not own):
        try:
            return go_beside(step, free or beds)
        except Unreachable:
            if not own:
                raise
    if not own:
        what = f"no bed in sight within {SEARCH_RADIUS} blocks" + ", and carries none" * may_place
        raise inventory_error(what, step.player)
    return _put_down(step, own)


def go_beside(step: StepContext, beds: Sequence[Point]) -> Point:
    """The game lets a player click a bed from further away than it lets one sleep."""
    return beds[travel(step, [Goal.beside(bed) for bed in beds]) or 0]


def is_bed(block: Block) -> bool:
    """Before 1.13 the colour is not a part of the block."""
    return block.id in (*BEDS, "bed")


def is_whole(step: StepContext, bed: Point) -> bool:
    half, other = (step.player.block(place) for place in _halves(step, bed))
    return is_bed(half) and is_bed(other) and other.properties["part"] != half.properties["part"]


def _halves(step: StepContext, bed: Point) -> tuple[Point, Point]:
    """This place, and the one where the bed's other half belongs."""
    half = step.player.block(bed).properties
    ahead = FACES[half.get("facing", "north")]  # The bed may be gone by now.
    return bed, moved(bed, ahead if half.get("part") == "foot" else (-ahead.x, 0, -ahead.z))


def _free(step: StepContext, beds: Sequence[Point]) -> list[Point]:
    """Before 1.13 at most the head is marked as occupied, so the sleepers are looked for too."""
    others = (one.position for one in step.player.entities(SEARCH_RADIUS) if one.type == "player")
    players = {Point(*map(math.floor, position)) for position in others}

    def is_taken(half: Point) -> bool:
        return half in players or step.player.block(half).properties.get("occupied") == "true"

    return [bed for bed in beds if not any(map(is_taken, _halves(step, bed)))]


def _put_down(step: StepContext, item: str) -> Point:
    rooms = list(itertools.islice(_rooms(step), _MOST_CANDIDATES))
    if not rooms:
        hint = "It takes three free blocks in a row on level ground: one to stand in, and two for the bed."
        raise Unreachable("There is no room to put the bed down", hint=hint)
    _, foot = rooms[travel(step, [Goal.near(stand) for stand, _ in rooms]) or 0]
    hold_item(step, item)
    place_at(step, foot)
    return foot


def _rooms(step: StepContext) -> Iterator[tuple[Point, Point]]:
    """Yield places to stand, each with one for the bed's foot. The head will lie beyond that."""

    def is_free(place: Point) -> bool:
        below, block, above = (step.player.block(moved(place, (0, up, 0))) for up in (-1, 0, 1))
        return block.is_air and above.is_air and not is_replaceable(below)

    here = block_of(step.player.position())
    across = range(-_ROOM_RADIUS, _ROOM_RADIUS + 1)
    stands = (moved(here, by) for by in itertools.product(across, (0, 1, -1), across))
    for stand in filter(is_free, sorted(stands, key=here.distance)):
        for side in FACES.values():
            foot = moved(stand, side)
            if not side.y and is_free(foot) and is_free(moved(foot, side)):
                yield stand, foot
                break
