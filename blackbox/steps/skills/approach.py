"""Choosing one of the blocks in sight to mine, and going to it."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from blackbox.game import game_data
from blackbox.game.model import Point
from blackbox.game.routes import Goal
from blackbox.steps.context import StepContext
from blackbox.steps.skills.arguments import SEARCH_RADIUS
from blackbox.steps.skills.travel import Hindered, travel
from blackbox.steps.skills.walking import Unreachable, block_of, reach

_MOST_CANDIDATES = 32
_DETOUR = 16  # It is quicker to dig than to walk further round.
_DEPTH_WEIGHT = 4  # Blocks below the feet come last, or the player would dig itself a pit.


def safe_blocks(risks: Mapping[Point, str]) -> list[Point]:
    """Those with a risk come last, since they are taken only if there is nothing else."""
    order = ("none", "gravel", "stair", "water")
    return [place for safe in order for place, risk in risks.items() if risk == safe]


class Approach:
    """Its methods take the blocks in sight with their risks, and return the one that the player went to."""

    def __init__(self, step: StepContext, blocks: Sequence[str], *, may_dig: bool) -> None:
        self._step, self._blocks, self._may_dig = step, blocks, may_dig
        self._given_up: set[Point] = set()
        self.miss: Unreachable | None = None  # Why the last block that was tried has not been mined.
        self.has_dug = False

    def give_up(self, place: Point, miss: Unreachable) -> None:
        self._given_up.add(place)
        self.miss = miss

    def nearest(self, risks: Mapping[Point, str]) -> Point | None:
        """Walk to the nearest block. That is the one meant by a scenario that has set the blocks out."""
        feet = block_of(self._step.player.position())
        places = [
            place
            for place, risk in risks.items()
            if risk not in ("lava", "stair")
            and place not in self._given_up
            and not (place.y < feet.y and place._replace(y=feet.y) == feet)
        ]
        places.sort(key=lambda place: place.distance(feet) + _DEPTH_WEIGHT * max(feet.y - place.y, 0))
        return self._walk_to(places[:1]) if places else None

    def beside_lava(self, risks: Mapping[Point, str]) -> Point | None:
        """Walk to a block that lets in lava. The caller must leave at once when it has the drop."""
        places = [place for place, risk in risks.items() if risk == "lava" and place not in self._given_up]
        return self._walk_to(places[:1]) if places else None

    def safest(self, risks: Mapping[Point, str]) -> Point | None:
        """Go to a block of the lowest risk, with digging only if none of them can be reached on foot."""
        left = [place for place in safe_blocks(risks) if place not in self._given_up]
        for _, group in itertools.groupby(left, key=risks.get):
            places = list(group)[:_MOST_CANDIDATES]
            if place := self._walk_to(places) or self._dig_to(places) or self._walk_plainly_to(places):
                return place
            self._given_up.update(places)
        return None

    def _walk_to(self, places: list[Point]) -> Point | None:
        place = self._go_to(places, Goal.beside) or self._go_to(places, Goal.reaching)
        if isinstance(self.miss, Hindered):
            return self._reach_without_a_route(places[0])
        has_ladder = not place and game_data.nearest_blocks(self._step.player, ["ladder"], SEARCH_RADIUS)
        return self._walk_plainly_to(places) if has_ladder else place

    def _reach_without_a_route(self, place: Point) -> Point | None:
        """Fly to the block. A player who rides or is held fast can still mine one that is in reach."""
        with suppress(Unreachable):
            reach(self._step, place)
            self.miss = None
            return place
        return None

    def _dig_to(self, places: list[Point]) -> Point | None:
        place = self._go_to(places, Goal.beside, dig=True) if self._may_dig else None
        self.has_dug |= place is not None
        return place

    def _walk_plainly_to(self, places: list[Point]) -> Point | None:
        """Try a plain walk, which can use ladders and takes any detour."""
        try:
            reach(self._step, places[0])
        except Unreachable:
            return None
        return self._go_to(places, Goal.reaching)

    def _go_to(
        self, places: list[Point], goal: Callable[[Point], Goal], *, dig: bool = False
    ) -> Point | None:
        step = self._step
        try:
            index = travel(
                step, [goal(place) for place in places], dig=dig, only_natural=True, detour=_DETOUR
            )
        except Unreachable as miss:
            self.miss = miss
            return None
        if index is None or step.player.block(places[index]).id not in self._blocks:
            return None
        self.miss = None
        return places[index]
