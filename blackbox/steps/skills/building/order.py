"""Working out how a player can build a blueprint, before it touches a block.

The work is tried out on a copy of the site. After each task the player must still have a way out.
"""

from collections import deque
from collections.abc import Collection, Generator, Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from blackbox.errors import StepFailed
from blackbox.game import game_data
from blackbox.game.model import Point
from blackbox.game.sites import AIR, Cell, Site
from blackbox.steps.skills.building.blueprints import ANY_CUBE, Blueprint, holds, is_free, to_dig
from blackbox.steps.skills.building.standpoints import (
    REACH,
    above,
    neighbours,
    sees_block,
    sees_face,
    walkable,
)

_MARGIN = 6  # How far around the blueprint and the player the work may lead.
_LONGEST_PROP = 8
_SCAFFOLD = Cell.placed("scaffolding")


class Action(Enum):
    DIG = auto()
    PLACE = auto()
    RISE = auto()  # Place a block under the feet.
    DESCEND = auto()  # Dig the block under the feet.


class Task(NamedTuple):
    action: Action
    feet: Point  # Where the player stands for it.
    place: Point
    block: str  # What is placed or dug.
    support: Point | None = None  # The block that is clicked to place it.
    is_scaffolding: bool = False


class Unbuildable(StepFailed):
    """The player has no way to build this here."""


class BuildOrder:
    """The tasks for one blueprint. Afterwards `site` is as they leave it."""

    def __init__(self, site: Site, blueprint: Blueprint, feet: Point, cubes: Collection[str]) -> None:
        self.site = site.copy()
        self.props: list[Point] = []  # The scaffolding that stands only to be built against.
        self._blueprint, self._feet, self._cubes = blueprint, feet, {*cubes, ANY_CUBE}
        self._tower: list[Point] = []  # The scaffolding under the player, from the bottom up.
        self._low = Point(*(min(values) - _MARGIN for values in zip(feet, *blueprint, strict=True)))
        self._high = Point(*(max(values) + _MARGIN for values in zip(feet, *blueprint, strict=True)))
        self._exits = self._find_exits()

    def tasks(self) -> Iterator[Task]:
        wanted = {at: block for at, block in self._blueprint.items() if not holds(self.site[at], block)}
        yield from self._dig([at for at, block in wanted.items() if to_dig(self.site[at], block)])
        yield from self._place({at: block for at, block in wanted.items() if block != "air"})
        while self.props and (yield from self._do_one(dict.fromkeys(self.props, "air"))):
            self.props = [prop for prop in self.props if self.site[prop] is _SCAFFOLD]
        yield from self._descend()

    def has_way_out(self, feet: Point) -> bool:
        if not self._tower:
            return self._leads_out(feet)
        if above(self._tower[-1]) not in self._walkable(feet):
            return False
        with self.site.trying(dict.fromkeys(self._tower, AIR)):
            return self._leads_out(self._tower[0])

    def _leads_out(self, feet: Point) -> bool:
        return not self._exits.isdisjoint(walkable(self.site, feet, self._is_inside, outwards=True))

    def _find_exits(self) -> set[Point]:
        """The places at the rim of the site or, in a closed room, the one furthest from the blueprint."""
        places = list(self._walkable(self._feet))
        low, high = self._low, self._high
        rim = {at for at in places if at.x in (low.x, high.x) or at.z in (low.z, high.z)}
        return rim or {max(places, key=lambda at: min(map(at.distance, self._blueprint)))}

    def _walkable(self, start: Point) -> Iterator[Point]:
        return walkable(self.site, start, self._is_inside)

    def _is_inside(self, at: Point) -> bool:
        low, high = self._low, self._high
        return low.x <= at.x <= high.x and low.y <= at.y <= high.y and low.z <= at.z <= high.z

    def _dig(self, places: list[Point]) -> Iterator[Task]:
        for place in places:
            if fluid := next((at for at in (place, *neighbours(place)[1:]) if self.site[at].is_fluid), None):
                raise Unbuildable(f"There is {self.site[fluid].name} at {fluid}, which would fill {place}")
            if self.site[above(place)].falls and above(place) not in places:
                raise Unbuildable(f"Digging at {place} would let {self.site[above(place)].name} fall in")
        while places := [at for at in places if not self.site[at].is_air]:
            loose = [at for at in places if not self.site[above(at)].falls]
            if not (yield from self._do_one(dict.fromkeys(loose, "air"))):
                raise self._out_of_reach("dig", loose[0])

    def _place(self, wanted: dict[Point, str]) -> Iterator[Task]:
        # A place is still free when it holds snow or a fern, so that alone does not say what is left to do.
        while wanted := {at: block for at, block in wanted.items() if not holds(self.site[at], block)}:
            supported = [at for at in wanted if self._supports(at)]
            if not supported:
                props = self._props_for(min(wanted, key=lambda at: at.y))
                self.props += props
                wanted |= dict.fromkeys(props, ANY_CUBE)
                continue
            # A layer that is finished before the next begins hides none of its own places.
            lowest = min(at.y for at in supported)
            layer = {at: wanted[at] for at in supported if at.y == lowest}
            if not (yield from self._do_one(layer)):
                raise self._out_of_reach("place", next(iter(layer)))

    def _supports(self, place: Point) -> list[Point]:
        """The blocks to place against. One that takes the click itself, such as a furnace, comes last."""
        cubes = [at for at in neighbours(place) if self.site[at].is_cube and at not in self._tower]
        return sorted(cubes, key=lambda at: game_data.takes_a_click(self.site[at].name))

    def _props_for(self, place: Point) -> list[Point]:
        """The shortest chain of free places from this one to a block."""
        chains, seen = deque([[place]]), {place}
        while chains and len(chain := chains.popleft()) <= _LONGEST_PROP:
            for at in neighbours(chain[-1]):
                if at in seen or not self._is_spare(at):
                    continue
                if self._supports(at):
                    return [*chain[1:], at]
                seen.add(at)
                chains.append([*chain, at])
        raise Unbuildable(
            f"There is nothing to place the block at {place} against",
            hint=f"Scaffolding reaches {_LONGEST_PROP} blocks from the ground or a wall. Is y right?",
        )

    def _do_one(self, changes: Mapping[Point, str]) -> Generator[Task, None, bool]:
        """Make one of the changes, from a tower if need be. Return whether that was possible."""
        task = self._first_task(self._walkable(self._feet), changes)
        if not task and self._tower:
            task = yield from self._from_a_tower([above(self._tower[-1])], changes)
        if not task and self._tower:
            yield from self._descend()
            task = self._first_task(self._walkable(self._feet), changes)
        if not task:
            bases = [at for at in self._walkable(self._feet) if self.site[above(at, -1)].is_cube]
            bases = [at for at in bases if _count_near(at, changes)]
            bases.sort(key=lambda at: -_count_near(at, self._blueprint))
            task = yield from self._from_a_tower(bases, changes)
        if task:
            self._feet, self.site[task.place] = task.feet, self._cell_for(task.place, changes[task.place])
            yield task
        return task is not None

    def _from_a_tower(
        self, bases: list[Point], changes: Mapping[Point, str]
    ) -> Generator[Task, None, Task | None]:
        """Rise from one of the bases, by as little as will bring a change within reach."""
        tried, standing = set(self._walkable(self._feet)), self._tower
        highest, height = max(at.y for at in changes), 0
        while bases := [at for at in bases if at.y + height <= highest and self._can_rise(above(at, height))]:
            height += 1
            for base in bases:
                blocks = [above(base, up) for up in range(height)]
                self._tower = [*standing, *blocks]
                with self.site.trying(dict.fromkeys(blocks, _SCAFFOLD)):
                    places = walkable(
                        self.site, above(base, height), lambda at: at not in tried and self._is_inside(at)
                    )
                    task = self._first_task(places, changes)
                if task:
                    for block in blocks:
                        self.site[block] = _SCAFFOLD
                        yield Task(Action.RISE, block, block, ANY_CUBE, above(block, -1), is_scaffolding=True)
                    return task
        self._tower = standing
        return None

    def _can_rise(self, feet: Point) -> bool:
        has_headroom = self.site[above(feet, 2)].kind == "open"
        return has_headroom and self._is_spare(feet)

    def _is_spare(self, place: Point) -> bool:
        """Whether scaffolding may stand here."""
        is_planned = self._blueprint.get(place, "air") != "air" or place in self.props
        return not is_planned and is_free(self.site[place])

    def _descend(self) -> Iterator[Task]:
        while self._tower:
            self._feet = block = self._tower.pop()
            self.site[block] = AIR
            yield Task(Action.DESCEND, above(block), block, ANY_CUBE, is_scaffolding=True)

    def _first_task(self, places: Iterable[Point], changes: Mapping[Point, str]) -> Task | None:
        for feet in places:
            near = [at for at in changes if at.distance(above(feet)) < REACH + 1]
            # A near block would hide a far one, and a high one is hard to reach once the low ones are dug.
            for place in sorted(near, key=lambda at: (-at.y, -at.distance(feet))):
                if task := self._task(feet, place, changes[place]):
                    with self.site.trying({place: self._cell_for(place, changes[place])}):
                        if self.has_way_out(feet):
                            return task
        return None

    def _task(self, feet: Point, place: Point, block: str) -> Task | None:
        is_prop = place in self.props
        if block == "air":
            carries_the_player = above(place) in (feet, *self._tower) or place in self._tower
            if carries_the_player or not sees_block(self.site, feet, place):
                return None
            return Task(Action.DIG, feet, place, self.site[place].name, is_scaffolding=is_prop)
        if place in (feet, above(feet)):
            return None
        support = next((at for at in self._supports(place) if sees_face(self.site, feet, at, place)), None)
        return Task(Action.PLACE, feet, place, block, support, is_prop) if support else None

    def _cell_for(self, place: Point, block: str) -> Cell:
        if block == "air":
            return AIR
        return _SCAFFOLD if place in self.props else Cell.placed(block, is_cube=block in self._cubes)

    def _out_of_reach(self, verb: str, place: Point) -> Unbuildable:
        return Unbuildable(
            f"The player can get to no place from which to {verb} the block at {place}",
            hint="It must see the block or a face beside it, and still have a way out afterwards.",
        )


def _count_near(feet: Point, places: Iterable[Point]) -> int:
    """How many of the places are within reach of a tower here, if that is high enough."""
    return sum((at.x - feet.x) ** 2 + (at.z - feet.z) ** 2 < (REACH - 1) ** 2 for at in places)
