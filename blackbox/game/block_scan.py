"""Searching for blocks on the mod, which needs a request for each block."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from blackbox.client.capabilities import MOD_SEARCH_RADIUS
from blackbox.errors import Unsupported
from blackbox.game import skill_tables
from blackbox.game.model import Point
from blackbox.game.player import Player

_HEIGHT = 12  # As far up and down as the headless client looks.
_WHOLE_RADIUS = 4  # A box of this radius has no more blocks than the widest search, and is read in full.
_AT_ONCE = 16  # The mod answers all waiting requests in one frame.
_BATCH = 4 * _AT_ONCE
_SIDES = ((0, 1, 0), (1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0, -1, 0))


def moved(place: Point, by: Sequence[float]) -> Point:
    return Point(place.x + by[0], place.y + by[1], place.z + by[2])


def raise_if_cut_short(blocks: Sequence[str], radius: int, furthest: int = MOD_SEARCH_RADIUS) -> None:
    """Call this when a scan found nothing. If it left out a part of the radius, that proves nothing."""
    if radius > _WHOLE_RADIUS:
        raise Unsupported(
            f"The mod cannot search further than {furthest} blocks, and saw no {' or '.join(blocks)}",
            hint="Get closer with `walk_to`, or use the headless client (--server).",
        )


class BlockScan:
    """The blocks around a player. Each is read once, so make a new scan when the world may have changed."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._ids: dict[Point, str] = {}

    def ids(self, places: Iterable[Point]) -> list[str]:
        places = list(places)
        if unread := [place for place in dict.fromkeys(places) if place not in self._ids]:
            with ThreadPoolExecutor(_AT_ONCE) as pool:
                blocks = pool.map(self._player.block, unread)
                self._ids.update(zip(unread, (block.id for block in blocks), strict=True))
        return [self._ids[place] for place in places]

    def is_open(self, place: Point) -> bool:
        return skill_tables.is_open(self._player, self.ids([place])[0])

    def find(
        self, ids: Sequence[str], radius: int, furthest: float = MOD_SEARCH_RADIUS
    ) -> Iterator[tuple[str, Point]]:
        """Yield the blocks with a side open to the air, nearest first, reading no further than is needed."""
        x, y, z = self._player.position()
        feet = Point(math.floor(x), math.floor(y), math.floor(z))
        across = range(-min(radius, MOD_SEARCH_RADIUS), min(radius, MOD_SEARCH_RADIUS) + 1)
        offsets = itertools.product(across, range(-_HEIGHT, _HEIGHT + 1), across)
        places = [moved(feet, by) for by in offsets if radius <= _WHOLE_RADIUS or math.hypot(*by) <= furthest]
        places.sort(
            key=Point(x - 0.5, y + 0.25, z - 0.5).distance
        )  # Blocks are named by their lowest corner.
        for start in range(0, len(places), _BATCH):
            batch = places[start : start + _BATCH]
            found = [(name, place) for name, place in zip(self.ids(batch), batch, strict=True) if name in ids]
            self.ids(moved(place, side) for _, place in found for side in _SIDES)
            for name, place in found:
                if any(self.is_open(moved(place, side)) for side in _SIDES):
                    yield name, place
