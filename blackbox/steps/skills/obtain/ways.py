"""The ways to get an item, with a rough cost by which the planner tries the best one first."""

import math
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from blackbox.game.game_data import Digging, Recipe
from blackbox.steps.skills.obtain.sources import FLUID_IN, LOGS, NATURAL_BLOCKS, SMELTED_FROM, Found
from blackbox.steps.skills.obtain.tasks import Method

# Roughly the seconds for one item.
_CRAFTING, _MINING, _SEARCHING, _SLOW_WORK = 1, 3, 20, 25


@dataclass(frozen=True, slots=True)
class Way:
    method: Method
    seconds: float
    inputs: Sequence[Sequence[str]] = ()  # For each input, the items of which one is used up.
    count: int = 1
    blocks: tuple[str, ...] = ()
    station: str | None = None

    def cost(self, costs: Mapping[str, float]) -> float:
        inputs = (min(costs.get(item, math.inf) for item in choice) for choice in self.inputs)
        return (self.seconds + sum(inputs)) / self.count


class Rules:
    """The recipes and blocks of one version of the game. Each is asked for only once."""

    def __init__(
        self, recipes: Callable[[str], Sequence[Recipe]], digging: Callable[[str], Digging | None]
    ) -> None:
        self.recipes = cache(recipes)
        self.blocks = {block: known for block in NATURAL_BLOCKS if (known := digging(block))}
        self.logs = tuple(log for log in LOGS if log in self.blocks)
        self.rare_blocks = tuple(block for block in self.blocks if NATURAL_BLOCKS[block] is Found.NOWHERE)

    def blocks_with(self, item: str) -> tuple[str, ...]:
        return tuple(block for block, digging in self.blocks.items() if item in digging.drops)


class Ways:
    def __init__(self, rules: Rules, sees: Callable[[tuple[str, ...]], bool]) -> None:
        self._rules, self._sees = rules, sees
        self.to = cache(self._ways_to)
        self._involved = cache(self._involved_in)
        self._costs = cache(self._work_out_costs)

    def costs(
        self, items: Sequence[str], carried: Collection[str], barred: Collection[str]
    ) -> dict[str, float]:
        """The cost of these items and of their ingredients. One that cannot be had is left out."""
        involved = self._involved(tuple(items))
        return self._costs(involved, involved.intersection(carried), involved.intersection(barred))

    def missing_for(self, items: Sequence[str], costs: Mapping[str, float]) -> list[str]:
        """The shortest chain of ingredients from one of these items to one that nothing makes."""
        chains, seen = deque([item] for item in items), set(items)
        while chains:
            chain = chains.popleft()
            ways = [way for way in self.to(chain[-1]) if not self._unpacks(way, chain[-1])]
            if not ways:
                return chain
            lacking = (one for way in ways for one in way.inputs if costs.keys().isdisjoint(one))
            for item in (item for choice in lacking for item in choice if item not in seen):
                seen.add(item)
                chains.append([*chain, item])
        return [items[0]]

    def _unpacks(self, way: Way, item: str) -> bool:
        """Whether the way only takes a storage block apart, as for wheat from a hay bale."""
        if len(way.inputs) != 1 or way.count == 1:
            return False
        return any(item in choice for back in self.to(way.inputs[0][0]) for choice in back.inputs)

    def _ways_to(self, item: str) -> list[Way]:
        ways = list(self._ways_without_recipe(item))
        # minecraft-data gives the recipe that enlarges a map a count of 0.
        for recipe in (recipe for recipe in self._rules.recipes(item) if recipe.count):
            inputs = [tuple(dict.fromkeys(cell)) for cell in recipe.cells.values()]
            table = "crafting_table" if recipe.needs_table else None
            ways.append(Way(Method.CRAFT, _CRAFTING, inputs, recipe.count, station=table))
        return ways

    def _ways_without_recipe(self, item: str) -> Iterator[Way]:
        blocks = self._rules.blocks_with(item)
        if blocks and self._is_in_sight(blocks):
            yield Way(Method.MINE, _MINING, blocks=blocks)
        elif any(NATURAL_BLOCKS[block] is not Found.NOWHERE for block in blocks):
            yield Way(Method.MINE, _SEARCHING, blocks=blocks)
        if item in SMELTED_FROM:
            yield Way(Method.SMELT, _SLOW_WORK, [SMELTED_FROM[item]], station="furnace")
        if item in FLUID_IN:
            yield Way(Method.FILL, _SLOW_WORK, [("bucket",)])
        if item == "flint":
            yield Way(Method.DIG_GRAVEL, _SLOW_WORK, [("gravel",)])
        if item == "obsidian":
            yield Way(Method.CAST, _SLOW_WORK)

    def _is_in_sight(self, blocks: tuple[str, ...]) -> bool:
        """Each look costs a request, so one serves for all trees, and one rules out all rare blocks."""
        if blocks[0] in LOGS:
            return self._sees(self._rules.logs)
        is_rare = blocks[0] in self._rules.rare_blocks
        return (not is_rare or self._sees(self._rules.rare_blocks)) and self._sees(blocks)

    def _involved_in(self, items: tuple[str, ...]) -> frozenset[str]:
        involved, new = set(items), set(items)
        while new:
            new = {one for item in new for way in self.to(item) for choice in way.inputs for one in choice}
            new -= involved
            involved |= new
        return frozenset(involved)

    def _work_out_costs(
        self, involved: frozenset[str], carried: frozenset[str], barred: frozenset[str]
    ) -> dict[str, float]:
        costs = dict.fromkeys(carried, 0.0)
        to_make = sorted(involved - carried - barred)
        for _ in to_make:  # No chain of recipes is longer than this.
            before = costs.copy()
            for item in to_make:
                if (cost := min((way.cost(costs) for way in self.to(item)), default=math.inf)) < math.inf:
                    costs[item] = cost
            if costs == before:
                break
        return costs
