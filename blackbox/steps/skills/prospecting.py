"""Searching for a block that is not in sight: in the rock if it occurs there, and else at the surface."""

from collections.abc import Sequence

from blackbox.game.model import Point
from blackbox.game.routes import Goal, Route, plan_peepholes
from blackbox.steps.context import StepContext
from blackbox.steps.skills.depths import depth_of
from blackbox.steps.skills.inventory import carried
from blackbox.steps.skills.passages import dig_to_end_of, plan_passage, walk_or_dig
from blackbox.steps.skills.travel import dig_as_planned, tools_among
from blackbox.steps.skills.walking import block_of

# How many blocks a step must lay bare. Only a straight step through whole rock reaches the higher number,
# which keeps a tunnel from winding and from running beside an earlier one.
_STRAIGHT_TUNNEL, _ANY_STEP = 8, 4
_STEPS_BETWEEN_HOLES = 4  # Nearer holes would show the same veins.
_FAR_BELOW = 40  # So far under its level, a block no longer occurs.


class Search:
    def __init__(self, step: StepContext) -> None:
        self._step = step
        self._heading: tuple[float, float] | None = None  # The last move, eastwards and southwards.
        self._steps_to_holes = 2 * _STEPS_BETWEEN_HOLES  # A search for mere stone ends before the first.

    def go_on(self, blocks: Sequence[str]) -> bool:
        """Take the next step of the search, and return whether there was one to take."""
        step = self._step
        feet = block_of(step.player.position())
        depth = depth_of(step.player, blocks)
        if depth is None or feet.y < depth.level - _FAR_BELOW:
            walk_or_dig(
                step, Goal.near(feet._replace(y=depth.level), _FAR_BELOW / 2) if depth else Goal.surface()
            )
            return block_of(step.player.position()) != feet
        if self._steps_to_holes <= 0 and feet.y < depth.highest and self._dig_peephole():
            return True
        route = (self._stair(feet) if feet.y > depth.level else None) or self._tunnel(feet)
        if route is None:
            return False
        *_, before, last = route.start, *(move.feet for move in route.moves)
        self._heading = last.x - before.x, last.z - before.z
        self._steps_to_holes -= len(route.moves)
        dig_to_end_of(step, route)
        return True

    def _dig_peephole(self) -> bool:
        """Dig one hole to the side, and return whether there was one to dig."""
        step, feet = self._step, block_of(self._step.player.position())
        east, south = self._heading or (0, 0)
        holes = [
            hole
            for hole in plan_peepholes(step.player, tools_among(carried(step.player)))
            if (hole[0].place.x - feet.x) * east + (hole[0].place.z - feet.z) * south == 0
        ]
        if len(holes) < 2:
            self._steps_to_holes = _STEPS_BETWEEN_HOLES
        if holes:
            dig_as_planned(step, holes[0])
        return bool(holes)

    def _stair(self, feet: Point) -> Route | None:
        """Go straight on if possible. The cheapest step would turn back and dig the last one away."""
        if self._heading:
            east, south = self._heading
            route = plan_passage(self._step, Goal.near(Point(feet.x + east, feet.y - 1, feet.z + south)))
            if route and len(route.moves) == 1:
                return route
        return plan_passage(self._step, Goal.unseen_rock(feet.y - 1, 1))

    def _tunnel(self, feet: Point) -> Route | None:
        choices = ((feet.y, _STRAIGHT_TUNNEL), (feet.y, _ANY_STEP), (feet.y + 1, _ANY_STEP))
        routes = (plan_passage(self._step, Goal.unseen_rock(y, bared)) for y, bared in choices)
        return next(filter(None, routes), None)
