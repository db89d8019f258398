"""What is to be built where, and whether a place already holds it."""

from collections.abc import Mapping, Sequence
from typing import Literal

from blackbox.game.ids import short_id
from blackbox.game.model import Block, Point
from blackbox.game.sites import Cell
from blackbox.scenario.plan_rules import UNCHANGED
from blackbox.steps.verbs.blocks import is_replaceable

Blueprint = Mapping[Point, str]  # The id of the block that each place must hold.
Axis = Literal["x", "z"]

ANY_CUBE = "any solid block"  # Where there is none, the player places rubble.
FRAME_WIDTH, FRAME_HEIGHT = 4, 5
SOIL = {"dirt", "grass_block"}  # Each turns into the other by itself.


def from_layers(corner: Point, layers: Sequence[Sequence[str]], key: Mapping[str, str]) -> Blueprint:
    """The layers go up from the corner, the rows south and the letters east."""
    return {
        Point(corner.x + east, corner.y + up, corner.z + south): short_id(key[letter].strip().lower())
        for up, layer in enumerate(layers)
        for south, row in enumerate(layer)
        for east, letter in enumerate(row)
        if letter not in UNCHANGED
    }


def nether_portal(corner: Point, axis: Axis) -> Blueprint:
    """The smallest frame, which runs east or south from its lowest corner."""
    rows = ("#OO#", "O__O", "O__O", "O__O", "#OO#")
    layers = [[row] if axis == "x" else list(row) for row in rows]
    return from_layers(corner, layers, {"#": ANY_CUBE, "O": "obsidian", "_": "air"})


def holds(cell: Cell, wanted: str) -> bool:
    if wanted == ANY_CUBE:
        return cell.is_cube
    # The item that is a torch or a sign on the ground is another block on a wall.
    return cell.is_air if wanted == "air" else wanted in (cell.name, cell.name.replace("wall_", ""))


def is_free(cell: Cell) -> bool:
    """Whether a block can be placed here without breaking this one first."""
    return not cell.is_outside and is_replaceable(Block(cell.name, {}))


def to_dig(cell: Cell, wanted: str) -> bool:
    return not holds(cell, wanted) and (wanted == "air" or not is_free(cell))
