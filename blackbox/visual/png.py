"""PNG files of every mode, as 8-bit RGB or RGBA pixels."""

import io
import struct
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from blackbox.visual.geometry import Rect

MOST_BYTES = 64 * 1024 * 1024
MOST_PIXELS = 40_000_000  # An 8K screen has 33 million.

_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_HEADER = struct.Struct(">IIB")  # Width, height and bits per sample follow the start.


class UnreadablePng(Exception):
    """The message completes the sentence "The file ..."."""


@dataclass(frozen=True, slots=True)
class Png:
    """A picture, both as pixels and as the bytes of its file."""

    image: Image.Image
    content: bytes

    @classmethod
    def decode(cls, content: bytes) -> "Png":
        if not content.startswith(_START) or len(content) < len(_START) + _HEADER.size:
            raise UnreadablePng("is not a PNG picture" if content else "is empty")
        width, height, depth = _HEADER.unpack_from(content, len(_START))
        if width * height > MOST_PIXELS:
            raise UnreadablePng(f"is too large: {width}x{height}, and the limit is {MOST_PIXELS:,} pixels")
        try:
            image = Image.open(io.BytesIO(content), formats=["PNG"])
            image.load()
        except (OSError, SyntaxError, ValueError) as error:
            raise UnreadablePng("is a damaged or incomplete PNG picture") from error
        return cls(_true_colour(image, depth), content)

    @classmethod
    def encode(cls, image: Image.Image) -> "Png":
        file = io.BytesIO()
        image.save(file, "PNG")
        return cls(image, file.getvalue())

    def crop(self, area: Rect) -> "Png":
        return self if area == Rect(0, 0, *self.image.size) else Png.encode(self.image.crop(area.box))

    @property
    def is_blank(self) -> bool:
        """All black or all transparent."""
        transparent = self.image.mode == "RGBA" and self.image.getbbox(alpha_only=True) is None
        opaque = self.image.convert("RGB") if self.image.mode == "RGBA" else self.image
        return transparent or opaque.getbbox() is None


def read_limited(path: Path) -> bytes:
    if path.stat().st_size > MOST_BYTES:
        raise UnreadablePng(f"is too large: the limit is {MOST_BYTES // 2**20} MiB")
    return path.read_bytes()


def _true_colour(image: Image.Image, depth: int) -> Image.Image:
    key = image.info.get("transparency")
    if image.mode == "I;16":
        # Pillow's own conversion clips at 255, which would turn nearly every grey into white.
        image = Image.frombytes("L", image.size, image.tobytes(), "raw", "L;16")
    if key is not None and image.mode in ("L", "RGB"):
        # Pillow scales the pixels to 8 bits, but not the colour that stands for "transparent".
        image.info["transparency"] = (
            _to_8_bits(key, depth) if image.mode == "L" else tuple(_to_8_bits(part, depth) for part in key)
        )
    mode = "RGBA" if image.has_transparency_data else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    image.info.clear()
    return image


def _to_8_bits(sample: int, depth: int) -> int:
    return sample >> 8 if depth == 16 else sample * 255 // ((1 << depth) - 1)
