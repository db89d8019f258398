"""Whether the player carries what a job takes, and which of its blocks it can spare."""

from collections import Counter
from collections.abc import Mapping

from blackbox.steps.context import StepContext
from blackbox.steps.skills.building.blueprints import ANY_CUBE
from blackbox.steps.skills.footing import RUBBLE
from blackbox.steps.skills.inventory import carried, inventory_error

_ENDLESS = 1_000_000


def supplies(step: StepContext) -> Counter[str]:
    """What the player can place. In creative mode a stack never runs out."""
    items = carried(step.player)
    return (
        Counter(dict.fromkeys(items, _ENDLESS)) if step.player.facts()["game_mode"] == "creative" else items
    )


def spare_rubble(items: Counter[str], needed: Mapping[str, int]) -> dict[str, int]:
    """The rubble that is not needed as itself, the least useful first."""
    return {block: spare for block in RUBBLE if (spare := items[block] - needed.get(block, 0)) > 0}


def lacking(items: Counter[str], needed: Mapping[str, int]) -> dict[str, int]:
    have = {**items, ANY_CUBE: sum(spare_rubble(items, needed).values())}
    return {block: lack for block, count in needed.items() if (lack := count - have.get(block, 0)) > 0}


def ensure_supplied(step: StepContext, needed: Mapping[str, int], job: str) -> None:
    """Fail with everything that is lacking. `ANY_CUBE` stands for rubble."""
    if lack := lacking(supplies(step), needed):
        named = (
            f"{count} of {needed[block]} {'rubble' if block == ANY_CUBE else block}"
            for block, count in sorted(lack.items())
        )
        hint = f"Rubble is any of {', '.join(RUBBLE)}." * (ANY_CUBE in lack)
        raise inventory_error(f"too little for the {job}: it lacks {', '.join(named)}", step.player, hint)
