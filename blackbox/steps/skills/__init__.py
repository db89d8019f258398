"""Verbs that take many actions. Each ends when its effect shows, or after `timeout` without progress."""

from collections.abc import Callable

from blackbox.steps.context import StepContext
from blackbox.steps.skills import body, crafting, creatures, finding, mining, smelting, survival

_SKILLS: dict[str, Callable[[StepContext], None]] = {
    "find_block": finding.find_block,
    "explore": finding.explore,
    "follow": creatures.follow,
    "fight": creatures.fight,
    "mine": mining.mine,
    "tunnel": mining.tunnel,
    "craft": crafting.craft,
    "smelt": smelting.smelt,
    "equip": body.equip,
    "eat": body.eat,
    "survive": survival.survive,
}


def play(step: StepContext) -> None:
    step.session.settle()  # A skill plans from what it sees, so the last action must have shown.
    step.seat.ensure_well()
    _SKILLS[step.step.verb](step)


SKILLS = dict.fromkeys(_SKILLS, play)
