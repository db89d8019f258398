"""The blocks of a building site, on which changes can be tried out. The queries need PATH_CONTROL."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Self

from blackbox.game.dialects import Data
from blackbox.game.model import Point
from blackbox.game.player import Player

_SECTION = 16  # The blocks are read in cubes of this size.


class Cell(NamedTuple):
    """What is in one place."""

    name: str
    kind: str  # One of open, water, harmful, floor, obstacle and unloaded, as routes see it.
    top: float = 0  # The height of its collision box.
    is_cube: bool = False
    is_natural: bool = False  # It is rock, soil or leaves, and so hardly part of a building.
    falls: bool = False

    @classmethod
    def placed(cls, name: str, *, is_cube: bool = True) -> Self:
        """A block that is yet to be placed. Of a shape other than a cube, the worst is assumed."""
        return cls(name, "floor" if is_cube else "obstacle", 1, is_cube)

    @property
    def is_air(self) -> bool:
        return self.name in ("air", "cave_air")

    @property
    def is_outside(self) -> bool:
        """Whether the place is above or below the world, or in a chunk that the server has not sent."""
        return self.name == "void_air"

    @property
    def is_fluid(self) -> bool:
        return self.kind == "water" or self.name == "lava"


AIR = Cell("air", "open")


class Site:
    """Each block is read once, so make a new site when the world may have changed."""

    def __init__(self, read: Callable[[Point], Cell]) -> None:
        self._read = read
        self._cells: dict[Point, Cell] = {}

    @classmethod
    def around(cls, player: Player) -> Self:
        sections: dict[Point, Sequence[Cell]] = {}

        def read(place: Point) -> Cell:
            x, y, z = (int(value) % _SECTION for value in place)
            corner = Point(place.x - x, place.y - y, place.z - z)
            if corner not in sections:
                sections[corner] = player.query("query_site", _cells, {**corner._asdict(), "size": _SECTION})
            return sections[corner][(x * _SECTION + y) * _SECTION + z]

        return cls(read)

    def __getitem__(self, place: Point) -> Cell:
        if (cell := self._cells.get(place)) is None:
            cell = self._cells[place] = self._read(place)
        return cell

    def __setitem__(self, place: Point, cell: Cell) -> None:
        self._cells[place] = cell

    def copy(self) -> "Site":
        return Site(self.__getitem__)

    @contextmanager
    def trying(self, changes: Mapping[Point, Cell]) -> Iterator[None]:
        before = {place: self[place] for place in changes}
        self._cells.update(changes)
        try:
            yield
        finally:
            self._cells.update(before)


def cubes_among(player: Player, blocks: Iterable[str]) -> frozenset[str]:
    """The blocks that fill their whole place."""
    return player.query("query_cubes", lambda data: frozenset(data["cubes"]), {"blocks": list(blocks)})


def falls(player: Player, block: str) -> bool:
    """Whether the block falls when nothing is under it, as sand does."""
    return player.query("query_cubes", lambda data: block in data["falling"], {"blocks": [block]})


def _cells(data: Data) -> list[Cell]:
    palette = [
        Cell(cell["name"], cell["kind"], cell["top"], cell["isCube"], cell["isNatural"], cell["falls"])
        for cell in data["palette"]
    ]
    return [palette[index] for index in data["blocks"]]
