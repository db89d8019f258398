"""Writes small worlds in the Anvil format, as four versions of Minecraft save them."""

import gzip
import struct
import zlib
from collections import defaultdict
from itertools import product

DATA_VERSIONS = {"1.12.2": 1343, "1.14.4": 1976, "1.16.5": 2586, "1.20.1": 3465}
_COLOURS = (
    "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black"
)
WOOLS = [f"{colour}_wool" for colour in _COLOURS.split()]
# The numbers and variants that these blocks had before 1.13.
_NUMBERS = {
    "air": (0, 0),
    "stone": (1, 0),
    "dirt": (3, 0),
    "cobblestone": (4, 0),
    "obsidian": (49, 0),
    "nether_portal": (90, 2),
    "bedrock": (7, 0),
    "water": (9, 0),
    **{f"water[level={level}]": (9, level) for level in (1, 2, 3)},
    "lava": (11, 0),
    "sand": (12, 0),
    "gold_ore": (14, 0),
    "birch_log[axis=x]": (17, 6),
    "fern": (31, 2),
    "gravel": (13, 0),
    "iron_ore": (15, 0),
    "coal_ore": (16, 0),
    "oak_log": (17, 0),
    "crafting_table": (58, 0),
    "furnace": (61, 2),
    "chest": (54, 2),
    "emerald_block": (133, 0),
    **{wool: (35, variant) for variant, wool in enumerate(WOOLS)},
}
_SECTOR = 4096


def ground(x, z, y=70, radius=4):
    """A square of dirt on stone."""
    square = product(range(x - radius, x + radius + 1), range(z - radius, z + radius + 1))
    return {(x, y - depth, z): "stone" if depth else "dirt" for x, z in square for depth in (0, 1)}


def write_world(folder, blocks, version="1.20.1", *, level=None, regions="region"):
    """Save `blocks`, a dict of (x, y, z) and block. `level` is what level.dat says, if there is to be one."""
    chunks = defaultdict(lambda: defaultdict(lambda: ["air"] * 4096))
    for (x, y, z), block in blocks.items():
        chunks[x >> 4, z >> 4][y >> 4][(y & 15) << 8 | (z & 15) << 4 | x & 15] = block
    files = defaultdict(lambda: bytearray(2 * _SECTOR))
    for (x, z), sections in chunks.items():
        file = files[f"r.{x >> 5}.{z >> 5}.mca"]
        packed = zlib.compress(_nbt(_chunk(x, z, sections, DATA_VERSIONS[version])))
        record = struct.pack(">iB", len(packed) + 1, 2) + packed
        record += bytes(-len(record) % _SECTOR)
        location = len(file) // _SECTOR << 8 | len(record) // _SECTOR
        struct.pack_into(">I", file, 4 * ((x & 31) + 32 * (z & 31)), location)
        file += record
    (folder / regions).mkdir(parents=True)
    for name, content in files.items():
        (folder / regions / name).write_bytes(content)
    if level is not None:
        data = {"DataVersion": DATA_VERSIONS[version], **level}
        (folder / "level.dat").write_bytes(gzip.compress(_nbt({"Data": data}), mtime=0))
    return folder


def _chunk(x, z, blocks, data_version):
    sections = [{"Y": _Byte(y), **_section(names, data_version)} for y, names in sorted(blocks.items())]
    common = {"xPos": x, "zPos": z, "Status": "full", "LastUpdate": 0, "InhabitedTime": 0}
    if data_version >= DATA_VERSIONS["1.20.1"]:
        return {"DataVersion": data_version, **common, "yPos": -4, "sections": sections, "block_entities": []}
    if data_version == DATA_VERSIONS["1.12.2"]:
        common["Biomes"] = bytes(256)
    return {"DataVersion": data_version, "Level": {**common, "Sections": sections, "TileEntities": []}}


def _section(names, data_version):
    light = {"BlockLight": bytes(2048), "SkyLight": bytes(2048)}
    if data_version == DATA_VERSIONS["1.12.2"]:
        ids, variants = zip(*(_NUMBERS[name] for name in names), strict=True)
        halves = bytes(low | high << 4 for low, high in zip(variants[::2], variants[1::2], strict=True))
        return {"Blocks": bytes(ids), "Data": halves, **light}
    order = sorted(set(names))
    palette = [_palette_entry(name) for name in order]
    bits = max(4, (len(order) - 1).bit_length())
    indexes = [order.index(name) for name in names]
    if data_version < DATA_VERSIONS["1.16.5"]:
        whole = _packed(indexes, bits)
        longs = _Longs(whole >> 64 * index & 2**64 - 1 for index in range(64 * bits))
    else:
        longs = _Longs(_packed(indexes[at : at + 64 // bits], bits) for at in range(0, 4096, 64 // bits))
    if data_version < DATA_VERSIONS["1.20.1"]:
        return {"Palette": palette, "BlockStates": longs, **light}
    states = {"palette": palette, "data": longs} if len(palette) > 1 else {"palette": palette}
    return {"block_states": states, "biomes": {"palette": ["minecraft:plains"]}}


def _packed(indexes, bits):
    return sum(index << bits * place for place, index in enumerate(indexes))


def _palette_entry(block):
    name, _, properties = block.rstrip("]").partition("[")
    entry = {"Name": name if ":" in name else f"minecraft:{name}"}
    return (
        entry | {"Properties": dict(pair.split("=") for pair in properties.split(","))}
        if properties
        else entry
    )


class _Byte(int):
    pass


class _Longs(list):
    pass


def _nbt(root):
    return b"\x0a\0\0" + _tag(root)[1]


def _tag(value):
    """The number of the tag's type, and its content. A tuple is an array of ints."""
    match value:
        case _Byte():
            return 1, struct.pack(">b", value)
        case int():
            return 3, struct.pack(">i", value)
        case bytes():
            return 7, struct.pack(">i", len(value)) + value
        case str():
            return 8, struct.pack(">H", len(value)) + value.encode("ascii")
        case tuple():
            return 11, struct.pack(f">i{len(value)}i", len(value), *value)
        case _Longs():
            return 12, struct.pack(f">i{len(value)}Q", len(value), *value)
        case list():
            tags = [_tag(entry) for entry in value]
            return 9, struct.pack(">bi", tags[0][0] if tags else 0, len(tags)) + b"".join(
                tag for _, tag in tags
            )
    named = [(_tag(name)[1], *_tag(entry)) for name, entry in value.items()]
    return 10, b"".join(bytes([kind]) + name + content for name, kind, content in named) + b"\0"
