"""What a player sees to between the steps of a long search: its pickaxe, its food and its attackers."""

from contextlib import suppress

from blackbox.errors import StepFailed
from blackbox.steps.context import StepContext
from blackbox.steps.skills.crafting import craft_item
from blackbox.steps.skills.inventory import carried
from blackbox.steps.skills.survival import Need, most_urgent_need, survive
from blackbox.steps.skills.tools import CHEAP_PICKAXE

_STICKS_IN_A_PICKAXE = 2


class Upkeep:
    """None of this is the step's purpose, so the step goes on where it cannot be done."""

    def __init__(self, step: StepContext) -> None:
        self._step = step
        self._pickaxes = self._count_pickaxes()
        self._health = step.player.facts()["health"]

    def attend(self) -> None:
        step = self._step
        health, need = step.player.facts()["health"], most_urgent_need(step.player)
        # A monster that has done no harm may well be behind a wall.
        if need is Need.EAT or (need and health < self._health):
            with suppress(StepFailed), step.subtask(f"stopping to {need}"):
                survive(step)
        if self._count_pickaxes() < self._pickaxes and CHEAP_PICKAXE not in carried(step.player):
            with suppress(StepFailed), step.subtask("replacing a worn pickaxe"):
                self._craft_pickaxe()
        step.actor.raise_if_dead_or_kicked()
        self._pickaxes, self._health = self._count_pickaxes(), step.player.facts()["health"]

    def _count_pickaxes(self) -> int:
        return sum(count for item, count in carried(self._step.player).items() if item.endswith("_pickaxe"))

    def _craft_pickaxe(self) -> None:
        if carried(self._step.player)["stick"] < _STICKS_IN_A_PICKAXE:
            craft_item(self._step, "stick", 1)
        craft_item(self._step, CHEAP_PICKAXE, 1)
