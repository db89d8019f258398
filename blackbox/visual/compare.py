"""Which pixels of two pictures differ, and where."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageDraw

from blackbox.visual.geometry import Rect

MOST_AREAS = 20
_GRID_SIDE = 64  # Areas are found on a grid of at most this many cells a side, whatever the picture's size.
_SMALLEST_CELL = 4

_DIFFERENT = "#ff0000"
_OUTLINE = "#ff9900"
_IGNORED = "#b4d2ff"


@dataclass(frozen=True, slots=True)
class Difference:
    pixels: int
    marks: Image.Image  # 255 where a pixel differs, else 0.

    def areas(self) -> list[Rect]:
        """Boxes around the clusters of differing pixels, from the top. One box, if there are too many."""
        cell = max(_SMALLEST_CELL, math.ceil(max(self.marks.size) / _GRID_SIDE))
        # In floating point, so that one pixel in a large cell is not averaged away.
        grid = self.marks.convert("F").reduce(cell).point(lambda mean: mean * cell * cell).convert("L")
        cells = {divmod(index, grid.width) for index, marked in enumerate(grid.tobytes()) if marked}
        boxes = []
        while cells:
            rows, columns = zip(*_take_cluster(cells), strict=True)
            edges = (min(columns), min(rows), max(columns) + 1, max(rows) + 1)
            boxes.append(Rect.of_box(*(edge * cell for edge in edges)))
        if len(boxes) > MOST_AREAS:
            boxes = [Rect(0, 0, *self.marks.size)]
        tight = [
            Rect.of_box(*marked).moved(box.x, box.y)
            for box in boxes
            if (marked := self.marks.crop(box.box).getbbox())
        ]
        return sorted(tight, key=lambda area: (area.y, area.x))


def compare(
    expected: Image.Image, actual: Image.Image, tolerance: int, ignored: Sequence[Rect] = ()
) -> Difference:
    """Compare RGB or RGBA pictures. A pixel differs when a channel is off by more than `tolerance`."""
    if expected.size != actual.size:
        raise ValueError(f"Pictures of sizes {expected.size} and {actual.size} cannot be compared")
    if expected.mode != actual.mode:
        expected, actual = expected.convert("RGBA"), actual.convert("RGBA")
    gaps = ImageChops.difference(expected, actual)
    marks = Image.new("L", gaps.size)
    changed = gaps.getbbox(alpha_only=False)
    if changed is None:
        return Difference(0, marks)
    widest_gap = functools.reduce(ImageChops.lighter, gaps.crop(changed).split())
    marks.paste(_above(widest_gap, tolerance), changed)
    if actual.mode == "RGBA":
        # Optimisers rewrite the colour under fully transparent pixels, which nobody can see.
        opacity = ImageChops.lighter(expected.getchannel("A"), actual.getchannel("A"))
        marks = ImageChops.darker(marks, _above(opacity, 0))
    for part in ignored:
        marks.paste(0, part.box)
    return Difference(marks.histogram()[255], marks)


def count_compared(size: tuple[int, int], ignored: Sequence[Rect]) -> int:
    if not ignored:
        return size[0] * size[1]
    compared = Image.new("L", size, 255)
    for part in ignored:
        compared.paste(0, part.box)
    return compared.histogram()[255]


def draw_difference(
    actual: Image.Image, difference: Difference, areas: Sequence[Rect], ignored: Sequence[Rect]
) -> Image.Image:
    """The picture faded, with what differs in red and what is ignored in blue."""
    picture = actual.convert("L").point(lambda grey: 170 + grey // 3).convert("RGB")
    for part in ignored:
        picture.paste(_IGNORED, part.box)
    pen = ImageDraw.Draw(picture)
    for area in areas:
        left, top, right, bottom = area.grown(3).box
        pen.rectangle((left, top, right - 1, bottom - 1), outline=_OUTLINE)
    picture.paste(_DIFFERENT, mask=difference.marks)
    return picture


def _above(channel: Image.Image, limit: int) -> Image.Image:
    return channel.point([255 if value > limit else 0 for value in range(256)])


def _take_cluster(cells: set[tuple[int, int]]) -> list[tuple[int, int]]:
    """Remove and return a group of cells that touch, also at corners."""
    cluster = [cells.pop()]
    for row, column in cluster:
        neighbours = cells & {(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)}
        cells -= neighbours
        cluster.extend(neighbours)
    return cluster
