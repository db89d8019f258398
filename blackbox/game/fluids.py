"""Finding water and lava that a bucket can take. It needs the capability PATH_CONTROL."""

from typing import NamedTuple

from blackbox.game.dialects import Data
from blackbox.game.model import Block, Point
from blackbox.game.player import Player

FLUIDS = ("water", "lava")


class Source(NamedTuple):
    place: Point
    is_uncovered: bool  # There is air above it.
    is_shallow: bool  # There is a solid block below it.
    is_beside_obsidian: bool  # That obsidian has a solid block below it.


def sources_in_sight(player: Player, fluid: str, radius: int) -> list[Source]:
    """The source blocks that border on the air of the space that the player is in, nearest first."""

    def read(source: Data) -> Source:
        place = Point(source["x"], source["y"], source["z"])
        return Source(place, source["isUncovered"], source["isShallow"], source["isBesideObsidian"])

    wanted = {"fluid": fluid, "radius": radius}
    return player.query("query_sources", lambda data: [*map(read, data["sources"])], wanted)


def pools_around(player: Player, fluid: str, radius: int) -> list[Point]:
    """The source blocks with air above them, also those in closed caves. The radius is at most 16."""
    return player.query(
        "query_pools",
        lambda data: [Point(place["x"], place["y"], place["z"]) for place in data["places"]],
        {"fluid": fluid, "radius": radius},
    )


def fluid_of(block: Block) -> str | None:
    name = block.id.removeprefix("flowing_")
    return name if name in FLUIDS else None


def source_of(block: Block) -> str | None:
    """The fluid of a source block. It is None for one that flows, and for any other block."""
    return fluid_of(block) if block.properties.get("level", "0") == "0" else None
