"""Choosing the tool for a block, and breaking the block with it."""

from blackbox.client.capabilities import Capability
from blackbox.errors import StepFailed
from blackbox.game import game_data
from blackbox.game.model import Point
from blackbox.steps.context import StepContext
from blackbox.steps.skills.inventory import carried, hold_item, inventory_error
from blackbox.steps.verbs.blocks import dig_at, dig_unconfirmed

CHEAP_PICKAXE = "stone_pickaxe"  # A miner can replace it anywhere.
_FALLING = ("sand", "gravel")
TIERS = ("netherite", "diamond", "iron", "copper", "stone", "golden", "wooden")  # The best is first.


class NoTool(StepFailed):
    """The player has no tool with which the block drops its item, or no longer has one."""

    is_retryable = True


def tool_for(step: StepContext, block: str) -> str:
    """The quickest carried tool with which the block drops its item, or "" for the hand."""
    digging = game_data.digging(step.player, block)
    if digging is None:
        raise StepFailed(f"This version of the game has no block {block}")
    if digging.ticks[""] is None:
        raise StepFailed(f"Nothing can break {block}")
    tools = [tool for tool in ("", *carried(step.player)) if tool in (digging.needs or digging.ticks)]
    if not tools:
        weakest = min(digging.needs, key=lambda tool: [tool.startswith(tier) for tier in TIERS])
        raise inventory_error(
            f"no tool for {block}", step.player, f"It needs {weakest} or better.", kind=NoTool
        )
    return min(tools, key=lambda tool: digging.ticks.get(tool) or 0)


def can_harvest(step: StepContext, block: str) -> bool:
    try:
        tool_for(step, block)
    except StepFailed:
        return False
    return True


def break_block(step: StepContext, block: str, place: Point) -> None:
    if tool := tool_for(step, block):
        hold_item(step, tool)
    # Sand or gravel that falls into the gap looks like a refusal, but the pile is then one lower.
    top = place
    while block.endswith(_FALLING) and step.player.block(top._replace(y=top.y + 1)).id == block:
        top = top._replace(y=top.y + 1)
    if top == place or not step.player.can(Capability.DIG_PROGRESS):
        dig_at(step, place)
    else:
        _dig_under_pile(step, place, top)


def _dig_under_pile(step: StepContext, place: Point, top: Point) -> None:
    change = dig_unconfirmed(step, place)
    step.session.settle(step.timeout)
    if step.player.block(top).id == change.before.id:
        change.check_outcome()
