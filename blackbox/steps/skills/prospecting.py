"""Searching for a block that is not in sight: in the rock if it occurs there, and else at the surface."""

from collections.abc import Sequence

from blackbox.game.routes import Goal
from blackbox.steps.context import StepContext
from blackbox.steps.skills.passages import dig_on, walk_or_dig
from blackbox.steps.skills.walking import block_of

# How many blocks a step must lay bare. Only a straight step through whole rock reaches the higher number,
# which keeps a tunnel from winding and from running beside an earlier one.
_STRAIGHT_TUNNEL, _ANY_STEP = 8, 4
# The height down to which a search digs stairs. It looks around on the way, and so may end far above.
_LEVELS = {
    **dict.fromkeys(("stone", "granite", "diorite", "andesite"), 12),
    "coal_ore": 54,
    **dict.fromkeys(("iron_ore", "copper_ore"), 48),
    **dict.fromkeys(("gold_ore", "lapis_ore", "redstone_ore", "diamond_ore"), 12),
    **dict.fromkeys(("deepslate", "deepslate_iron_ore", "deepslate_copper_ore"), -8),
    **dict.fromkeys(("deepslate_gold_ore", "deepslate_lapis_ore"), -16),
    **dict.fromkeys(("deepslate_redstone_ore", "deepslate_diamond_ore"), -53),
}


def search_on(step: StepContext, blocks: Sequence[str]) -> bool:
    """Take the next step of a search, and return whether there was one to take."""
    feet = block_of(step.player.position())
    levels = [_LEVELS[block] for block in blocks if block in _LEVELS]
    if not levels:
        walk_or_dig(step, Goal.surface())
        return block_of(step.player.position()) != feet
    stairs = [(feet.y - 1, 1)] if feet.y > max(levels) else []
    choices = [*stairs, (feet.y, _STRAIGHT_TUNNEL), (feet.y, _ANY_STEP), (feet.y + 1, _ANY_STEP)]
    return dig_on(step, [Goal.unseen_rock(y, bared) for y, bared in choices])
