"""Mining a kind of block: those that are in sight, and then those that a search lays bare."""

import itertools
import time
from collections.abc import Sequence
from contextlib import suppress

from blackbox.client.capabilities import Capability
from blackbox.errors import StepFailed
from blackbox.game.model import Point
from blackbox.game.routes import Goal, blocks_in_sight
from blackbox.steps.context import StepContext
from blackbox.steps.skills.approach import Approach
from blackbox.steps.skills.arguments import BlockArguments, as_mapping
from blackbox.steps.skills.depths import depth_of
from blackbox.steps.skills.drops import break_and_collect
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.inventory import close_screens
from blackbox.steps.skills.mod import mining as mod_mining
from blackbox.steps.skills.prospecting import Search
from blackbox.steps.skills.search import no_block_found
from blackbox.steps.skills.tools import can_harvest, tool_for
from blackbox.steps.skills.travel import travel
from blackbox.steps.skills.upkeep import Upkeep
from blackbox.steps.skills.walking import Unreachable, block_of

_MOST_LOST_DROPS = 3
_MOST_FAILED_WALKS = 3
_MOST_SEARCH_STEPS = 600  # For each block.
_FAR_RADIUS, _FAR_HEIGHT = 64, 32
_STEPS_BETWEEN_FAR_LOOKS = 8
_LAVA_SPREAD = 4
_LOOK_AGAIN_SECONDS = 0.25
_REFUSALS = {"lava": "there is lava beside or below it", "fall": "its drop would fall too far"}


class NoneFound(StepFailed):
    """No such block is in sight, and a search has found none."""

    is_retryable = True


def mine(step: StepContext) -> None:
    (_mine if step.player.can(Capability.PATH_CONTROL) else mod_mining.mine)(step)


@says_where_it_failed
def _mine(step: StepContext) -> None:
    wanted, written = BlockArguments.of(step), as_mapping(step, "block")
    may_dig = written.get("dig", True)
    may_search = may_dig and "radius" not in written
    mine_blocks(step, wanted.blocks, wanted.count, wanted.radius, may_search=may_search, may_dig=may_dig)


def mine_blocks(
    step: StepContext,
    blocks: Sequence[str],
    count: int,
    radius: int,
    *,
    may_search: bool,
    may_dig: bool = True,
) -> None:
    """Mine so many of the blocks. `may_dig` concerns the way to them and to their drops."""
    blocks = [block for block in blocks if can_harvest(step, block)] or blocks[:1]
    tool_for(step, blocks[0])  # This fails for a missing tool before the player walks anywhere.
    close_screens(step)
    miner = _Miner(step, blocks, radius, may_search=may_search, may_dig=may_dig)
    for mined in range(count):
        try:
            with step.subtask(f"mined {mined} of {count}"):
                miner.mine_one()
        except StepFailed as error:
            raise error.retitled(f" (mined {mined} of {count})") from None
    miner.attend()
    step.progress(f"mined {count} of {count}{miner.effort}")


class _Miner:
    def __init__(
        self, step: StepContext, blocks: Sequence[str], radius: int, *, may_search: bool, may_dig: bool
    ) -> None:
        self._step, self._blocks, self._radius, self._may_dig = step, blocks, radius, may_dig
        self._search = Search(step) if may_search else None
        self._approach = Approach(step, blocks, may_dig=may_dig)
        self._upkeep = Upkeep(step)
        self._earlier_action = step.session.last_action
        self._searched = 0
        self._lava_at: Point | None = None  # The block about to be mined, if lava will flow into its place.

    @property
    def effort(self) -> str:
        """What it took besides walking. A test of a mine that should refill must not hide that."""
        if self._searched:
            return f" after a search of {self._searched} step{'s' * (self._searched > 1)}"
        return " after digging a way" if self._approach.has_dug else ""

    @property
    def _is_plain(self) -> bool:
        """Whether the player has only had to walk to its blocks, as where a scenario has set them out."""
        return not (self._searched or self._approach.has_dug or self._approach.miss)

    @property
    def _may_let_in_lava(self) -> bool:
        """Whether the blocks in sight were set out for the player, so that a search would find no others."""
        return self._is_plain and not (self._search and depth_of(self._step.player, self._blocks))

    def attend(self) -> None:
        if not self._is_plain:
            self._upkeep.attend()

    def mine_one(self) -> None:
        step = self._step
        for tries_left in reversed(range(_MOST_LOST_DROPS)):
            place = self._find_and_approach()
            try:
                block = step.player.block(place).id
                break_and_collect(step, block, place, may_dig=self._may_dig, may_make_room=self._searched > 0)
                return
            except Unreachable as miss:
                self._approach.give_up(place, miss)
                if not tries_left:
                    raise
            finally:
                self._leave_lava()

    def _leave_lava(self) -> None:
        place, self._lava_at = self._lava_at, None
        if place:
            with suppress(Unreachable):
                travel(self._step, Goal.away_from(place, _LAVA_SPREAD + 1), detour=_LAVA_SPREAD)

    def _find_and_approach(self) -> Point:
        step, failed_walks = self._step, 0
        for searched in itertools.count():
            self.attend()
            self._ensure_tool()
            risks = self._look()
            if place := (self._is_plain and self._approach.nearest(risks)) or self._approach.safest(risks):
                return place
            if self._may_let_in_lava and (place := self._approach.beside_lava(risks)):
                self._lava_at = place
                return place
            if self._search and searched % _STEPS_BETWEEN_FAR_LOOKS == 0 and (place := self._go_far()):
                return place
            try:
                step.progress(f"searching at y {block_of(step.player.position()).y}, step {searched + 1}")
                if not (self._search and searched < _MOST_SEARCH_STEPS and self._search.go_on(self._blocks)):
                    break
                self._searched, failed_walks = self._searched + 1, 0
            except Unreachable:
                failed_walks += 1
                if failed_walks == _MOST_FAILED_WALKS:
                    break
        if self._approach.miss:
            raise self._approach.miss
        for place, risk in risks.items():
            if risk in _REFUSALS:
                raise Unreachable(f"The block at {place} is not safe to mine: {_REFUSALS[risk]}")
        after = f", after a search of {searched} steps" if searched > 1 else ""
        raise NoneFound.of(no_block_found(self._blocks, self._radius).to_failure(after).diagnostics)

    def _go_far(self) -> Point | None:
        """Go to a block further along the surface or a cave, which is quicker than to dig for one."""
        risks = blocks_in_sight(self._step.player, self._blocks, _FAR_RADIUS, _FAR_HEIGHT)
        place = self._approach.safest({place: risk for place, risk in risks.items() if risk == "none"})
        self._searched += place is not None
        return place

    def _ensure_tool(self) -> None:
        self._blocks = [block for block in self._blocks if can_harvest(self._step, block)] or self._blocks[:1]
        try:
            tool_for(self._step, self._blocks[0])
        except StepFailed as error:
            raise error.retitled(" any more: its tool wore out or was taken") from None

    def _look(self) -> dict[Point, str]:
        """Before the first action this waits for a block, since a plugin may be about to put one there."""
        step = self._step
        while True:
            step.actor.raise_if_dead_or_kicked()
            risks = blocks_in_sight(step.player, self._blocks, self._radius)
            has_begun = step.session.last_action != self._earlier_action
            if risks or has_begun or time.monotonic() > step.started + step.timeout:
                return risks
            step.session.sleep(_LOOK_AGAIN_SECONDS)
