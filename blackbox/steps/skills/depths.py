"""The heights at which a search underground is worth it."""

from collections.abc import Sequence
from typing import NamedTuple

from blackbox.game.player import Player
from blackbox.steps.skills.walking import block_of

_BOTTOM_OF_A_DEEP_WORLD = -64  # As the game generates them from 1.18 on.


class Depth(NamedTuple):
    level: int  # A search digs stairs down to here. It looks around on the way, and so may end far above.
    highest: int  # Above this, the block is too rare to look for.


# For a list of blocks, the first entry that the world has room for is taken.
_DEPTHS = (
    (("stone", "granite", "diorite", "andesite"), Depth(12, 128)),
    (("coal_ore", "gravel"), Depth(40, 128)),
    (("iron_ore", "copper_ore"), Depth(36, 64)),
    (("deepslate", "deepslate_iron_ore", "deepslate_copper_ore"), Depth(-8, 8)),
    (("deepslate_gold_ore", "deepslate_lapis_ore"), Depth(-16, 8)),
    (("deepslate_redstone_ore", "deepslate_diamond_ore", "lava"), Depth(-53, -16)),
    (("water",), Depth(30, 64)),
    (("gold_ore", "lapis_ore"), Depth(12, 32)),
    (("redstone_ore", "diamond_ore", "lava"), Depth(12, 16)),
)


def depth_of(player: Player, blocks: Sequence[str]) -> Depth | None:
    """Where to look for these blocks, or None if they do not occur in the rock of this world."""
    depths = [depth for ids, depth in _DEPTHS if not set(ids).isdisjoint(blocks)]
    if depths and depths[0].level < 0 and not _is_deep(player):
        depths = [depth for depth in depths if depth.level > 0]
    return next(iter(depths), None)


def _is_deep(player: Player) -> bool:
    return not player.block(block_of(player.position())._replace(y=_BOTTOM_OF_A_DEEP_WORLD)).is_air
