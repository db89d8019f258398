"""Facts about the game's blocks, recipes and mobs, and searches for blocks near a player.

A client without GAME_DATA gets its facts from `skill_tables`, and one without BLOCK_SEARCH is searched by
`block_scan`.
"""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from blackbox.client.capabilities import Capability
from blackbox.game import skill_tables
from blackbox.game.block_scan import BlockScan
from blackbox.game.dialects import Data
from blackbox.game.ids import vanilla_ids
from blackbox.game.model import Point
from blackbox.game.player import Player
from blackbox.resources import shipped_json

_KINDS_RADIUS = 12
_MOST_KINDS = 24


@dataclass(frozen=True, slots=True)
class Digging:
    """What it takes to break a kind of block, and what that block drops."""

    needs: Sequence[str]  # The tools with which the block drops its item. It is empty if any tool will do.
    drops: Sequence[str]
    ticks: Mapping[str, int | None]  # The dig time for each tool ("" is the hand), or None if unbreakable.


@dataclass(frozen=True, slots=True)
class Recipe:
    count: int
    cells: Mapping[tuple[int, int], Sequence[str]]  # The items that may lie in each row and column.

    @property
    def needs_table(self) -> bool:
        return any(max(place) > 1 for place in self.cells)


def nearest_blocks(player: Player, ids: Sequence[str], radius: int, most: int = 1) -> list[tuple[str, Point]]:
    """Find blocks with these ids, nearest first. Only those with a side open to the air count."""
    if not player.can(Capability.BLOCK_SEARCH):
        return list(itertools.islice(BlockScan(player).find(ids, radius), most))
    return _around(player, {"blocks": list(ids), "radius": radius, "limit": most})[:most]


def block_kinds(player: Player) -> dict[str, Point]:
    """Find the nearest block of each kind around the player. It needs BLOCK_SEARCH."""
    return dict(_around(player, {"radius": _KINDS_RADIUS})[:_MOST_KINDS])


def _around(player: Player, params: Data) -> list[tuple[str, Point]]:
    def read(data: Data) -> list[tuple[str, Point]]:
        return [(name, Point(**place)) for name, places in data["blocks"].items() for place in places]

    x, y, z = player.position()
    here = Point(x - 0.5, y + 0.25, z - 0.5)  # Blocks are named by their lowest corner.
    return sorted(
        player.query("query_blocks_around", read, params), key=lambda found: found[1].distance(here)
    )


def digging(player: Player, block: str) -> Digging | None:
    if not player.can(Capability.GAME_DATA):
        known = skill_tables.digging(player, block)
        return Digging(**known) if known else None
    return player.query(
        "query_game_data", lambda data: Digging(**data["block"]) if "block" in data else None, {"id": block}
    )


def recipes(player: Player, item: str) -> list[Recipe]:
    if not player.can(Capability.GAME_DATA):
        return list(map(_recipe, skill_tables.recipes(player, item)))
    return player.query("query_game_data", lambda data: list(map(_recipe, data["recipes"])), {"id": item})


def _recipe(data: Data) -> Recipe:
    loose = data.get("loose", [])
    width = 2 if len(loose) <= 4 else 3
    rows = data.get("shape") or [loose[start : start + width] for start in range(0, len(loose), width)]
    cells = {(row, column): ids for row, line in enumerate(rows) for column, ids in enumerate(line) if ids}
    return Recipe(data["count"], cells)


def food_points() -> Mapping[str, int]:
    points: Mapping[str, int] = shipped_json("ids.json")["foods"]
    return points


def hostile_types() -> frozenset[str]:
    """The mobs that attack a player who has left them alone."""
    return _listed("hostile")


def may_place_a_block(item: str) -> bool:
    """Whether a click with this item can make a block. A mod's item may do anything."""
    return item in _listed("block_items") or item not in _listed("items")


def may_have_a_menu(block: str) -> bool:
    """Whether the server opens a menu for this block with no plugin's help. A mod's block may have one."""
    return block in _listed("menu_blocks") or ":" in block


def takes_a_click(block: str) -> bool:
    """Whether a right-click uses this block, so that only a sneaking player can build against it."""
    if ":" not in block:
        return block in _listed("clicked_blocks")
    # A mod's block is taken for the game's block of the same kind, as iron_chest for a chest.
    kinds = {
        known.rpartition("_")[2] for known in _listed("clicked_blocks") if not known.startswith("potted_")
    }
    return block.partition(":")[2].rpartition("_")[2] in kinds - {"block"}


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(vanilla_ids(name))
