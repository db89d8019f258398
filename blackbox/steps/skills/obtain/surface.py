"""Looking for trees, sand and the like, which may take a climb out of a mine and a walk."""

import itertools
from collections.abc import Callable
from contextlib import suppress

from blackbox.game.routes import Goal
from blackbox.steps.context import StepContext
from blackbox.steps.skills.passages import walk_or_dig
from blackbox.steps.skills.search import spiral
from blackbox.steps.skills.walking import Unreachable, block_of

_MOST_LEGS = 40  # They cover about 100 blocks in each direction.
_MOST_BLOCKED_LEGS = 8
_LEG_TOLERANCE = 6


def search_the_surface(step: StepContext, is_found: Callable[[], bool]) -> None:
    """Walk in a spiral, digging where walking will not do, until the search succeeds or is given up."""
    if is_found():
        return
    step.progress("going up to the surface")
    with suppress(Unreachable):
        walk_or_dig(step, Goal.surface())
    centre, blocked = block_of(step.player.position()), 0
    for leg, (east, south) in enumerate(itertools.islice(spiral(), _MOST_LEGS), 1):
        if blocked == _MOST_BLOCKED_LEGS or is_found():
            return
        step.progress(f"exploring, leg {leg}")
        try:
            walk_or_dig(step, Goal.column(centre.x + east, centre.z + south, _LEG_TOLERANCE))
            blocked = 0
        except Unreachable:
            blocked += 1
