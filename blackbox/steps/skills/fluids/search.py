"""Searching for a fluid that is not in sight: in caves close by, at the surface, and deep in the rock."""

from contextlib import suppress

from blackbox.errors import StepFailed
from blackbox.game.block_scan import moved
from blackbox.game.fluids import pools_around
from blackbox.game.model import Point
from blackbox.game.routes import Goal
from blackbox.steps.context import StepContext
from blackbox.steps.skills.depths import depth_of
from blackbox.steps.skills.passages import walk_or_dig
from blackbox.steps.skills.prospecting import Search
from blackbox.steps.skills.search import spiral
from blackbox.steps.skills.tools import can_harvest, tool_for
from blackbox.steps.skills.travel import travel
from blackbox.steps.skills.upkeep import Upkeep
from blackbox.steps.skills.walking import Unreachable, block_of

SIGHT_RADIUS = 64
_MOST_STEPS = 256  # A step is a stair, or a leg of a walk or a tunnel.
_SURFACE_STEPS = 13  # With them the player has seen the ground for about 100 blocks around.
_SURFACE_STEPS_WITHOUT_PICKAXE = 64
_POOL_RADIUS = 16  # About as far as a player hears lava or sees a ceiling drip.
_POOL_SIZE = 8
_MOST_POOL_GOALS = 8
_MOST_FAILED_STEPS = 8
_MOST_MISSES = 12
_LEG_TOLERANCE = 6
_TUNNEL_LEG = 6
_LEGS_BETWEEN_RINGS = 8  # The tunnel is a spiral, so that it stays near its start.
_HEADINGS = ((0, 1), (-1, 0), (0, -1), (1, 0))  # Eastwards and southwards, for each quarter turn of the yaw.


class FluidSearch:
    def __init__(self, step: StepContext, fluid: str) -> None:
        self._step, self._fluid = step, fluid
        self._stairs = Search(step)
        self._heading = _HEADINGS[round(step.player.facts()["yaw"] / 90) % 4]
        self._legs = spiral()
        self._centre: Point | None = None
        self._steps = self._failed_steps = 0
        self._turns = self._legs_since_turn = 0
        self._misses: list[StepFailed] = []
        self._tried_pools: list[Point] = []
        self._upkeep = Upkeep(step)
        # How many steps are taken at the surface, and how many in all.
        self._walks, self._most_steps = _SURFACE_STEPS * (fluid == "water"), _MOST_STEPS
        if fluid == "water" and not can_harvest(step, "stone"):
            self._walks = self._most_steps = _SURFACE_STEPS_WITHOUT_PICKAXE

    def note_miss(self, miss: StepFailed) -> None:
        """Note that sources in sight were of no use. That is the failure if the search finds no others."""
        self._misses.append(miss)
        if len(self._misses) == _MOST_MISSES:
            raise miss

    def go_on(self) -> None:
        """Take the next step of the search, or fail if there is none."""
        if self._steps == self._most_steps or self._failed_steps == _MOST_FAILED_STEPS:
            if self._misses:
                raise self._misses[-1]
            steps = self._steps - self._failed_steps
            after = f", after a search of {steps} steps" if steps else ""
            raise StepFailed(f"No source of {self._fluid} is in sight{after}")
        self._steps += 1
        self._step.progress(f"searching for {self._fluid}, step {self._steps}")
        try:
            has_moved = self._open_a_pool() or (self._walk() if self._steps <= self._walks else self._dig())
        except Unreachable:
            has_moved = False
        self._failed_steps = 0 if has_moved else self._failed_steps + 1

    def _open_a_pool(self) -> bool:
        """Dig to where the player can look into a cave nearby that holds the fluid, if there is one."""
        step, here = self._step, self._step.player.position()
        untried = [
            place
            for place in pools_around(step.player, self._fluid, _POOL_RADIUS)
            if all(place.distance(tried) > _POOL_SIZE for tried in self._tried_pools)
        ]
        places = sorted(untried, key=here.distance)[:_MOST_POOL_GOALS]
        if not places or not can_harvest(step, "stone"):
            return False
        goals = [Goal.reaching(moved(place, (0, 1, 0))) for place in places]
        has_arrived = False
        with suppress(Unreachable):
            travel(step, goals, dig=True, only_natural=True)
            has_arrived = True
        self._tried_pools.append(places[0])
        return has_arrived

    def _walk(self) -> bool:
        step = self._step
        if self._centre is None:
            walk_or_dig(step, Goal.surface())
            self._centre = block_of(step.player.position())
            return True
        east, south = next(self._legs)
        walk_or_dig(step, Goal.column(self._centre.x + east, self._centre.z + south, _LEG_TOLERANCE))
        return True

    def _dig(self) -> bool:
        step = self._step
        self._upkeep.attend()
        tool_for(step, "stone")
        feet = block_of(step.player.position())
        depth = depth_of(step.player, [self._fluid])
        if depth is None or feet.y > depth.level + _TUNNEL_LEG:
            return self._stairs.go_on([self._fluid])
        return self._tunnel(feet._replace(y=depth.level))

    def _tunnel(self, start: Point) -> bool:
        """Go straight on, into any cave. A search for ore would turn away from one, to lay more rock bare."""
        if self._legs_since_turn == (self._turns // 2 + 1) * _LEGS_BETWEEN_RINGS:
            self._turn()
        self._legs_since_turn += 1
        east, south = self._heading
        for legs in (1, 2):
            end = moved(start, (east * legs * _TUNNEL_LEG, 0, south * legs * _TUNNEL_LEG))
            with suppress(Unreachable):
                travel(self._step, Goal.near(end, within=2 * legs - 1), dig=True, only_natural=True)
                return True
        self._turn()
        return False

    def _turn(self) -> None:
        east, south = self._heading
        self._heading = -south, east
        self._turns, self._legs_since_turn = self._turns + 1, 0
