"""Boxes and game text, in whole pixels."""

import functools
import hashlib
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageFont

from blackbox.text import COLOURS, styled_runs, visible
from blackbox.visual.drawing.textures import Textures
from blackbox.visual.geometry import Rect

LINE_HEIGHT = 18
STAMP_SIZE = (32, 4)

_FONT_SIZE = 16  # Unifont's own grid: at this size every edge of a glyph falls between two pixels.
_BASELINE = 14
_LONGEST_TEXT = 256  # More than a screen can show.
_RULES = {"underlined": 15, "strikethrough": 9}


class Canvas:
    def __init__(self, size: tuple[int, int], background: str, font: Path, textures: Textures) -> None:
        self.textures = textures
        self.image = Image.new("RGB", size, background)
        self._font = _load(font)

    def fill(self, area: Rect, colour: str) -> None:
        self.image.paste(colour, area.box)

    def bevel(self, area: Rect, face: str, top_left: str, bottom_right: str, edge: int) -> None:
        self.fill(area, bottom_right)
        self.fill(Rect(area.x, area.y, area.width - edge, area.height - edge), top_left)
        self.fill(area.grown(-edge), face)

    def width(self, text: str) -> int:
        return sum(self._advance(piece, styles) for piece, _, styles in _runs(text))

    def write(self, text: str, x: int, y: int, colour: str, room: int, shadow: bool = False) -> None:
        """One line of § text, cut off after `room` pixels. `colour` is for what has none of its own."""
        right = x + room
        for piece, own_colour, styles in _runs(text):
            if x >= right:
                return
            width = self._advance(piece, styles)
            shape = self._shape(piece, styles, width)
            shape = shape.crop((0, 0, min(shape.width, right - x), shape.height))
            ink = ImageColor.getrgb(COLOURS[own_colour] if own_colour else colour)
            if shadow:
                self.image.paste(tuple(channel // 4 for channel in ink), (x + 1, y + 1), shape)
            self.image.paste(ink, (x, y), shape)
            x += width

    def stamp(self, facts: object, x: int, y: int) -> None:
        """A bar code of what there is no room to write out, so that any change to it changes the picture."""
        bits = Image.frombytes("1", (16, 2), fingerprint(facts)[:4])
        self.image.paste(bits.resize(STAMP_SIZE, Image.Resampling.NEAREST), (x, y))

    def _advance(self, piece: str, styles: frozenset[str]) -> int:
        return round(self._font.getlength(piece, "1")) + ("bold" in styles)

    def _shape(self, piece: str, styles: frozenset[str], width: int) -> Image.Image:
        shape = Image.new("1", (width + 1, _FONT_SIZE))
        pen = ImageDraw.Draw(shape)  # On a 1-bit picture, Pillow does not antialias.
        for offset in range(2 if "bold" in styles else 1):
            pen.text((offset, _BASELINE), piece, 1, self._font, anchor="ls")
        if "italic" in styles:
            upper_half = shape.crop((-1, 0, shape.width - 1, _FONT_SIZE // 2))
            shape.paste(upper_half)
        for style in styles & _RULES.keys():
            shape.paste(1, (0, _RULES[style], width, _RULES[style] + 1))
        return shape


def fingerprint(facts: object) -> bytes:
    """`facts` must be made of texts, numbers, lists and tuples, whose spelling never varies."""
    return hashlib.sha256(ascii(facts).encode()).digest()


def appearance(text: str) -> list[tuple[str, str | None, list[str]]]:
    """Equal for texts that look the same, however their § codes are arranged."""
    return [
        (character, colour, sorted(styles))
        for piece, colour, styles in styled_runs(text)
        for character in piece
    ]


def _runs(text: str) -> list[tuple[str, str | None, frozenset[str]]]:
    return styled_runs(visible(text).replace("\n", " ").replace("\t", " ")[:_LONGEST_TEXT])


@functools.cache
def _load(font: Path) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every build of Pillow has.
    return ImageFont.truetype(font, _FONT_SIZE, layout_engine=ImageFont.Layout.BASIC)
