"""Mining a kind of block: those that are in sight, and then those that a search lays bare."""

import itertools
import time
from collections.abc import Callable, Mapping, Sequence

from blackbox.errors import StepFailed
from blackbox.game.model import Point
from blackbox.game.routes import Goal, blocks_in_sight
from blackbox.steps.context import StepContext
from blackbox.steps.skills.arguments import BlockArguments, as_mapping
from blackbox.steps.skills.drops import break_and_collect
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.inventory import close_screens
from blackbox.steps.skills.prospecting import Search
from blackbox.steps.skills.search import no_block_found
from blackbox.steps.skills.tools import can_harvest, tool_for
from blackbox.steps.skills.travel import travel
from blackbox.steps.skills.walking import Unreachable, reach

_MOST_LOST_DROPS = 3
_MOST_FAILED_WALKS = 3
_MOST_SEARCH_STEPS = 256  # For each block.
_LOOK_AGAIN_SECONDS = 0.25
_MOST_CANDIDATES = 32
_REFUSALS = {"lava": "there is lava beside or below it", "fall": "its drop would fall too far"}


@says_where_it_failed
def mine(step: StepContext) -> None:
    wanted = BlockArguments.of(step)
    may_search = "radius" not in as_mapping(step, "block")
    mine_blocks(step, wanted.blocks, wanted.count, wanted.radius, may_search=may_search)


def mine_blocks(
    step: StepContext, blocks: Sequence[str], count: int, radius: int, *, may_search: bool
) -> None:
    blocks = [block for block in blocks if can_harvest(step, block)] or blocks[:1]
    tool_for(step, blocks[0])  # This fails for a missing tool before the player walks anywhere.
    close_screens(step)
    miner = _Miner(step, blocks, radius, may_search)
    for mined in range(count):
        try:
            miner.mine_one()
        except StepFailed as error:
            raise error.retitled(f" (mined {mined} of {count})") from None


def safe_blocks(risks: Mapping[Point, str]) -> list[Point]:
    """Those that let in water come last, since they are taken only if there is nothing else."""
    return [place for safe in ("none", "water") for place, risk in risks.items() if risk == safe]


class _Miner:
    def __init__(self, step: StepContext, blocks: Sequence[str], radius: int, may_search: bool) -> None:
        self._step, self._blocks, self._radius = step, blocks, radius
        self._search = Search(step) if may_search else None
        self._given_up: set[Point] = set()
        self._earlier_action = step.session.last_action
        self._miss: Unreachable | None = None

    def mine_one(self) -> None:
        step = self._step
        for tries_left in reversed(range(_MOST_LOST_DROPS)):
            place = self._find_and_approach()
            try:
                break_and_collect(step, step.player.block(place).id, place)
                return
            except Unreachable as miss:
                self._given_up.add(place)
                self._miss = miss
                if not tries_left:
                    raise

    def _find_and_approach(self) -> Point:
        failed_walks = 0
        for searched in itertools.count():
            self._ensure_tool()
            risks = self._look()
            if place := self._approach(risks):
                return place
            try:
                if not (self._search and searched < _MOST_SEARCH_STEPS and self._search.go_on(self._blocks)):
                    break
                failed_walks = 0
            except Unreachable:
                failed_walks += 1
                if failed_walks == _MOST_FAILED_WALKS:
                    break
        if self._miss:
            raise self._miss
        for place, risk in risks.items():
            if risk in _REFUSALS:
                raise Unreachable(f"The block at {place} is not safe to mine: {_REFUSALS[risk]}")
        after = f", after a search of {searched} steps" if searched > 1 else ""
        raise no_block_found(self._blocks, self._radius).to_failure(after)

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
                return {place: risk for place, risk in risks.items() if place not in self._given_up}
            step.session.sleep(_LOOK_AGAIN_SECONDS)

    def _approach(self, risks: Mapping[Point, str]) -> Point | None:
        """Go to one of the blocks, with digging only if none can be reached on foot, and return it."""
        for _, group in itertools.groupby(safe_blocks(risks), key=risks.get):
            places = list(group)[:_MOST_CANDIDATES]
            place = (
                self._go_to(places, Goal.beside)
                or self._go_to(places, Goal.reaching)
                or self._go_to(places, Goal.beside, dig=True)
                or self._climb_to(places)
            )
            if place:
                return place
            self._given_up.update(places)
        return None

    def _go_to(
        self, places: list[Point], goal: Callable[[Point], Goal], *, dig: bool = False
    ) -> Point | None:
        try:
            index = travel(self._step, [goal(place) for place in places], dig=dig, only_natural=True)
        except Unreachable as miss:
            self._miss = miss
            return None
        if index is None or self._step.player.block(places[index]).id not in self._blocks:
            return None
        self._miss = None
        return places[index]

    def _climb_to(self, places: list[Point]) -> Point | None:
        """Try a plain walk, which unlike a route can use ladders."""
        try:
            reach(self._step, places[0])
        except Unreachable:
            return None
        return self._go_to(places, Goal.reaching)
