"""Searching for a fluid that is not in sight: for water at the surface, and for lava deep in the rock."""

from contextlib import suppress

from blackbox.errors import StepFailed
from blackbox.game.block_scan import moved
from blackbox.game.model import Point
from blackbox.game.routes import Goal
from blackbox.steps.context import StepContext
from blackbox.steps.skills.depths import depth_of
from blackbox.steps.skills.passages import walk_or_dig
from blackbox.steps.skills.prospecting import Search
from blackbox.steps.skills.search import spiral
from blackbox.steps.skills.tools import tool_for
from blackbox.steps.skills.travel import travel
from blackbox.steps.skills.walking import Unreachable, block_of

SIGHT_RADIUS = 64
_MOST_STEPS = {"water": 64, "lava": 256}  # A step is a stair, or a leg of a walk or a tunnel.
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

    def note_miss(self, miss: StepFailed) -> None:
        """Note that sources in sight were of no use. That is the failure if the search finds no others."""
        self._misses.append(miss)
        if len(self._misses) == _MOST_MISSES:
            raise miss

    def go_on(self) -> None:
        """Take the next step of the search, or fail if there is none."""
        if self._steps == _MOST_STEPS[self._fluid] or self._failed_steps == _MOST_FAILED_STEPS:
            if self._misses:
                raise self._misses[-1]
            steps = self._steps - self._failed_steps
            after = f", after a search of {steps} steps" if steps else ""
            raise StepFailed(f"No source of {self._fluid} is in sight{after}")
        self._steps += 1
        self._step.progress(f"searching for {self._fluid}, step {self._steps}")
        try:
            has_moved = self._walk() if self._fluid == "water" else self._dig()
        except Unreachable:
            has_moved = False
        self._failed_steps = 0 if has_moved else self._failed_steps + 1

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
        tool_for(step, "stone")
        feet = block_of(step.player.position())
        depth = depth_of(step.player, ["lava"])
        if depth is None or feet.y > depth.level + _TUNNEL_LEG:
            return self._stairs.go_on(["lava"])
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
