"""What a player sees to between the steps of a long search: its pickaxe, its food and its attackers."""

from contextlib import suppress

from blackbox.errors import StepFailed
from blackbox.steps.context import StepContext
from blackbox.steps.skills.crafting import NoIngredients, craft_item
from blackbox.steps.skills.equip import consume
from blackbox.steps.skills.inventory import carried
from blackbox.steps.skills.stations import NoStation
from blackbox.steps.skills.survival import Need, most_urgent_need, survive
from blackbox.steps.skills.tools import CHEAP_PICKAXE
from blackbox.steps.skills.walking import Unreachable

_STICKS_IN_A_PICKAXE = 2


class Upkeep:
    """The step goes on if the player lacks the means for any of this, but not if the server refuses it."""

    def __init__(self, step: StepContext) -> None:
        self._step = step
        self._pickaxes = self._count_pickaxes()
        self._health = step.player.facts()["health"]

    def attend(self) -> None:
        step = self._step
        health, need = step.player.facts()["health"], most_urgent_need(step.player)
        if need is Need.EAT:
            consume(step, None)
        elif need and health < self._health:  # A monster that does no harm may be behind a wall.
            # The attacker may be out of reach, or too quick to flee from.
            with suppress(StepFailed), step.subtask(f"stopping to {need}"):
                survive(step)
        if self._count_pickaxes() < self._pickaxes and CHEAP_PICKAXE not in carried(step.player):
            with suppress(NoIngredients, NoStation, Unreachable), step.subtask("replacing a worn pickaxe"):
                self._craft_pickaxe()
        step.actor.raise_if_dead_or_kicked()
        self._pickaxes, self._health = self._count_pickaxes(), step.player.facts()["health"]

    def _count_pickaxes(self) -> int:
        return sum(count for item, count in carried(self._step.player).items() if item.endswith("_pickaxe"))

    def _craft_pickaxe(self) -> None:
        if carried(self._step.player)["stick"] < _STICKS_IN_A_PICKAXE:
            craft_item(self._step, "stick", 1)
        craft_item(self._step, CHEAP_PICKAXE, 1)
