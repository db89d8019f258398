"""Getting flint, which gravel drops one time in ten, by placing and digging the same gravel."""

from blackbox.errors import StepFailed
from blackbox.steps.context import StepContext
from blackbox.steps.skills.drops import break_and_collect
from blackbox.steps.skills.inventory import carried
from blackbox.steps.skills.stations import put_down
from blackbox.steps.skills.upkeep import Upkeep

_MOST_DIGS = 100  # By the game's rules, so many give no flint once in 37,000 times.


def dig_gravel_for_flint(step: StepContext) -> None:
    """Go on until the player has one more flint, or no gravel left."""
    before = carried(step.player)["flint"]
    upkeep = Upkeep(step)
    for dug in range(_MOST_DIGS):
        step.progress(f"dug it {dug} times")
        upkeep.attend()
        break_and_collect(step, "gravel", put_down(step, "gravel"))
        stock = carried(step.player)
        if stock["flint"] > before or not stock["gravel"]:
            return
    raise StepFailed(
        f"Gravel dropped no flint in {_MOST_DIGS} digs", hint="A plugin may have changed its drops."
    )
