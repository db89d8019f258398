"""A flat world: blocks, signs and entities."""

import itertools
import math
import uuid
from dataclasses import dataclass, field

from .items import HARDNESS
from .text import short

GROUND = 63
SPAWN = (0.5, 64.0, 0.5)
FACES = {
    "up": (0, 1, 0), "top": (0, 1, 0), "down": (0, -1, 0), "bottom": (0, -1, 0),
    "north": (0, 0, -1), "south": (0, 0, 1), "west": (-1, 0, 0), "east": (1, 0, 0),
}  # fmt: skip


@dataclass
class Entity:
    id: int
    type: str
    position: tuple
    name: str | None = None
    health: float | None = 20.0
    item: object = None
    uuid: str = field(default_factory=lambda: str(uuid.uuid4()))
    max_health = 20.0


def block_at(position):
    return tuple(math.floor(part) for part in position)


def beside(block, face):
    return tuple(a + b for a, b in zip(block, FACES[face], strict=True))


def hardness(block_id):
    return HARDNESS.get(block_id, 1.0)


def is_solid(block_id):
    return not block_id.endswith(("air", "torch", "lever", "_sign", "_button"))


class World:
    def __init__(self):
        self.entities = {}
        self.signs = {}
        self.containers = {}
        self.protected = set()
        self.time = 6000
        self.raining = False
        self.ids = itertools.count(57)
        self._changed = {}

    def block(self, position):
        height = position[1]
        natural = "air" if height > GROUND else "grass_block" if height == GROUND else "stone"
        return self._changed.get(tuple(position), "bedrock" if height == 0 else natural)

    def set_block(self, position, block_id):
        self._changed[tuple(position)] = short(block_id)
        self.signs.pop(tuple(position), None)
        self.containers.pop(tuple(position), None)

    def spawn(self, kind, position, name=None, **fields):
        entity = Entity(next(self.ids), short(kind), tuple(map(float, position)), name, **fields)
        self.entities[entity.id] = entity
        return entity
