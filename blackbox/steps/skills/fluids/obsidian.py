"""Getting obsidian: the player hardens lava with water, takes the water back, and mines what is safe.

Only obsidian that lies on a solid block and touches no lava is mined, so that the drop cannot burn.
"""

from collections.abc import Sequence

from blackbox.errors import StepFailed
from blackbox.game.block_scan import moved
from blackbox.game.fluids import fluid_of, source_of, sources_in_sight
from blackbox.game.model import Point
from blackbox.game.routes import Goal, blocks_in_sight
from blackbox.steps.context import StepContext
from blackbox.steps.skills.drops import break_and_collect
from blackbox.steps.skills.fluids.buckets import MOST_GOALS, empty_at, fetch_fluid, fill_at
from blackbox.steps.skills.fluids.search import SIGHT_RADIUS, FluidSearch
from blackbox.steps.skills.inventory import carried, close_screens
from blackbox.steps.skills.passages import walk_or_dig
from blackbox.steps.skills.tools import tool_for
from blackbox.steps.skills.walking import Unreachable, block_of, walking
from blackbox.steps.verbs.blocks import FACES

_SIDES = [side for side in FACES.values() if not side.y]
_FLOW_SECONDS = 2.0  # Water spreads 7 blocks, one in every 5 ticks.
_DRAIN_SECONDS = 6.0
_HOLD_SECONDS = 0.25
_MOST_LOST_DROPS = 3
_NEARBY = 8


def get_obsidian(step: StepContext, count: int) -> None:
    """Get so much more obsidian. A player who has only an empty bucket fetches the water first."""
    tool_for(step, "obsidian")
    close_screens(step)
    quarry, before = _Quarry(step), carried(step.player)["obsidian"]
    while (got := carried(step.player)["obsidian"] - before) < count:
        try:
            tool_for(step, "obsidian")
            with step.subtask(f"{got} of {count} obsidian"):
                quarry.work()
        except StepFailed as error:
            raise error.retitled(f" (got {got} of {count} obsidian)") from None
    step.progress(f"{count} of {count} obsidian")


class _Quarry:
    def __init__(self, step: StepContext) -> None:
        self._step = step
        self._search = FluidSearch(step, "lava")
        self._given_up: set[Point] = set()  # Obsidian that is out of reach, and lava that stays lava.
        self._poured_at: set[Point] = set()
        self._lost_drops = 0

    def work(self) -> None:
        """Do the next thing that leads to obsidian."""
        step = self._step
        step.actor.raise_if_dead_or_kicked()
        if places := self._safe_obsidian():
            step.progress("mining")
            self._mine(places)
        elif "water_bucket" not in carried(step.player):
            step.progress("fetching water")
            fetch_fluid(step, "water")
        elif lava := self._useful_lava():
            step.progress("pouring water on lava")
            self._harden(lava)
        else:
            self._search.go_on()

    def _safe_obsidian(self) -> list[Point]:
        risks = blocks_in_sight(self._step.player, ["obsidian"], SIGHT_RADIUS)
        places = [place for place, risk in risks.items() if risk == "none" and place not in self._given_up]
        self._given_up.update(filter(self._is_part_of_a_portal, places[:MOST_GOALS]))
        return [place for place in places[:MOST_GOALS] if place not in self._given_up and self._is_dry(place)]

    def _is_part_of_a_portal(self, place: Point) -> bool:
        return any(self._step.player.block(moved(place, by)).id.endswith("_portal") for by in FACES.values())

    def _is_dry(self, place: Point) -> bool:
        return not any(fluid_of(self._step.player.block(moved(place, by))) for by in FACES.values())

    def _mine(self, places: Sequence[Point]) -> None:
        step = self._step
        goals = [Goal.beside(place) for place in places]
        try:
            index = walk_or_dig(step, goals)
        except Unreachable as miss:
            self._given_up.update(places)
            self._search.note_miss(miss)
            return
        assert index is not None, "only `until` ends a walk early"
        place = places[index]
        if step.player.block(place).id != "obsidian" or not self._is_dry(place):
            return
        try:
            break_and_collect(step, "obsidian", place, may_make_room=True)
        except Unreachable:
            self._lost_drops += 1
            if self._lost_drops == _MOST_LOST_DROPS:
                raise

    def _useful_lava(self) -> list[Point]:
        """The lava that would become safe obsidian, or that keeps obsidian from being safe."""
        return [
            source.place
            for source in sources_in_sight(self._step.player, "lava", SIGHT_RADIUS)
            if source.is_uncovered
            and (source.is_shallow or source.is_beside_obsidian)
            and source.place not in self._given_up
        ][:MOST_GOALS]

    def _harden(self, lava: Sequence[Point]) -> None:
        step = self._step
        above = [moved(place, FACES["up"]) for place in lava]
        around = dict.fromkeys([*above, *(moved(place, side) for place in above for side in _SIDES)])
        places = [place for place in around if self._can_hold_water(place)][:MOST_GOALS]
        try:
            if not places:
                raise Unreachable(f"There is no place to pour water on the lava at {lava[0]}")
            water = empty_at(step, "water", places, may_dig=True)
        except Unreachable as miss:
            self._given_up.update(lava)
            self._search.note_miss(miss)
            return
        self._poured_at.add(water)
        feet = block_of(step.player.position())
        self._stay_at(feet, _FLOW_SECONDS)
        if source_of(step.player.block(water)) != "water":
            raise StepFailed(f"The water that the player poured at {water} is gone")
        fill_at(step, "water", [water])
        self._await_draining(block_of(step.player.position()), water)

    def _can_hold_water(self, place: Point) -> bool:
        """Whether water could be poured here and taken back. Lava that flows into it would make it stone."""
        block = self._step.player.block
        if place in self._poured_at or not block(place).is_air:
            return False
        around = {face: block(moved(place, by)) for face, by in FACES.items()}
        if around["down"].is_air or any(fluid_of(each) for face, each in around.items() if face != "down"):
            return False
        return any(not each.is_air and not fluid_of(each) for each in around.values())

    def _stay_at(self, feet: Point, seconds: float) -> None:
        """Hold this place against the current, which could carry the player to where the lava begins."""
        step = self._step
        with walking(step):
            for _ in range(round(seconds / _HOLD_SECONDS)):
                step.do.start_following([feet])
                step.pause(_HOLD_SECONDS)

    def _await_draining(self, feet: Point, water: Point) -> None:
        def flows() -> bool:
            wet = blocks_in_sight(self._step.player, ["water"], _NEARBY)
            return any(place.y == water.y and place.distance(water) < _NEARBY for place in wet)

        for _ in range(round(_DRAIN_SECONDS / _HOLD_SECONDS)):
            if not flows():
                return
            self._stay_at(feet, _HOLD_SECONDS)
