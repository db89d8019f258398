"""Working out the tasks that lead to an item. The planner plays them through on a copy of the inventory."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from blackbox.steps.skills.obtain.sources import LOGS, NATURAL_BLOCKS, PLANKS, Found
from blackbox.steps.skills.obtain.tasks import Method, Task, in_batches
from blackbox.steps.skills.obtain.ways import Rules, Way, Ways
from blackbox.steps.skills.smelting import items_smelted_by

_PICKAXES = ("wooden_pickaxe", "stone_pickaxe", "iron_pickaxe", "diamond_pickaxe")
_COALS = ("coal", "charcoal")
_PLANKS_IN_A_LOG = 4
# The logs that the player takes underground, for the handles of new pickaxes and as fuel.
_SPARE_LOGS, _SPARE_LOGS_FOR_A_DEEP_MINE = 2, 6
_DEEP = ("diamond", "redstone", "lapis_lazuli", "raw_gold", "gold_ore", "obsidian", "lava_bucket")


@dataclass(frozen=True, slots=True)
class Situation:
    carried: Counter[str]
    sees: Callable[[tuple[str, ...]], bool]  # Whether any of these blocks is in sight.
    stations: frozenset[str]  # Those that stand nearby.


class NoRoute(Exception):
    """`chain` leads from the wanted item through its ingredients to one that cannot be had."""

    def __init__(self, chain: Sequence[str]) -> None:
        super().__init__(" needs ".join(chain))
        self.chain = chain


def plan(item: str, count: int, situation: Situation, rules: Rules) -> list[Task]:
    """The tasks that give `count` more of the item. Those that are carried already are not used up."""
    planner = _Planner(item, situation, rules)
    while planner.stock[item] < count:
        planner.make((item,), ())
    tasks = in_batches(planner.tasks, situation.carried + Counter(situation.stations))
    if spare := planner.spare_wood():
        tasks.insert(sum(task.is_for_wood for task in tasks), spare)
    return tasks


class _Planner:
    def __init__(self, wanted: str, situation: Situation, rules: Rules) -> None:
        self._sees, self._rules, self._ways = situation.sees, rules, Ways(rules, situation.sees)
        self.stock = situation.carried.copy()
        # What the player may work with, but not use up.
        self._lent = situation.stations | ({wanted} if self.stock.pop(wanted, 0) else set())
        self._heat: dict[tuple[str, str], float] = {}  # How many more of an input its burning fuel smelts.
        self.tasks: list[Task] = []

    def make(self, choice: Sequence[str], parents: tuple[str, ...], *, any_wood: bool = False) -> str:
        """Add one of these items to the stock and return it. None of `parents` is made for it: no cycles."""
        any_wood = any_wood or set(self._rules.logs) <= {item.replace("_planks", "_log") for item in choice}
        carried = +self.stock
        costs = self._ways.costs(choice, carried.keys() - set(choice), parents)
        options = [
            (cost, _rank(item), item, way)
            for item in choice
            if item in costs
            for way in self._ways.to(item)
            if (cost := way.cost(costs)) < math.inf
        ]
        failure = None
        for *_, item, way in sorted(options, key=lambda option: option[:2]):
            stock, heat, done = self.stock.copy(), self._heat.copy(), len(self.tasks)
            try:
                task = self._prepare(item, way, (*parents, item), any_wood)
            except NoRoute as no_route:
                if no_route.chain[-1] not in no_route.chain[:-1]:
                    failure = failure or no_route
                self.stock, self._heat, self.tasks = stock, heat, self.tasks[:done]
                continue
            self.tasks.append(task)
            self.stock[item] += task.count
            return item
        if failure:
            raise failure
        makeable = [item for item in choice if item not in parents]
        raise NoRoute([*parents, *(self._ways.missing_for(makeable, costs) if makeable else choice[:1])])

    def spare_wood(self) -> Task | None:
        """A task for more logs, if the player is about to go underground and has trees at hand."""
        trips = [task for task in self.tasks if self._leads_underground(task)]
        if not trips or not self._has_trees_at_hand():
            return None
        wanted = _SPARE_LOGS_FOR_A_DEEP_MINE if any(task.item in _DEEP for task in trips) else _SPARE_LOGS
        left = (
            sum(self.stock[log] for log in LOGS)
            + sum(map(self.stock.__getitem__, PLANKS)) // _PLANKS_IN_A_LOG
        )
        return (
            Task(Method.MINE, LOGS[0], wanted - left, self._rules.logs, is_spare=True)
            if left < wanted
            else None
        )

    def _has_trees_at_hand(self) -> bool:
        return self._sees(self._rules.logs) or any(task.is_for_wood for task in self.tasks)

    def _leads_underground(self, task: Task) -> bool:
        if task.method is not Method.MINE:
            return task.item in _DEEP and task.method in (Method.FILL, Method.CAST)
        return NATURAL_BLOCKS[task.sources[0]] is Found.IN_ROCK and not self._sees(task.sources)

    def _prepare(self, item: str, way: Way, parents: tuple[str, ...], any_wood: bool) -> Task:
        """Plan all that this way needs, and return its task."""
        task = Task(way.method, item, way.count, way.blocks)
        if way.method is Method.MINE:
            if any_wood and item in LOGS:
                return replace(task, sources=self._rules.logs)
            return replace(task, needs=self._tool_for(task, parents))
        if way.method is Method.CAST:
            return replace(task, needs=self._equip_for_obsidian(parents))
        uses = Counter(self._take(choice, parents, any_wood=any_wood) for choice in way.inputs)
        task = replace(task, uses=uses)
        if way.station:
            task = replace(task, needs=self._keep((way.station,), way.station, parents))
        if way.method is Method.SMELT:
            [smelted] = uses
            fuel, pieces = self._fuel_for(smelted, parents)
            return replace(task, sources=(smelted, fuel), uses=uses + Counter({fuel: pieces}))
        return task

    def _take(self, choice: Sequence[str], parents: tuple[str, ...], *, any_wood: bool = False) -> str:
        carried = (item for item in choice if self.stock[item] > 0 and item not in parents)
        item = next(carried, None) or self.make(choice, parents, any_wood=any_wood)
        self.stock[item] -= 1
        return item

    def _keep(self, choice: Sequence[str], to_make: str, parents: tuple[str, ...]) -> frozenset[str]:
        at_hand = (item for item in choice if self.stock[item] > 0 or item in self._lent)
        return frozenset([next(at_hand, None) or self.make((to_make,), parents)])

    def _tool_for(self, task: Task, parents: tuple[str, ...]) -> frozenset[str]:
        tools = self._rules.blocks[task.sources[0]].needs
        if not tools and self._leads_underground(task):
            tools = self._rules.blocks["stone"].needs
        if not tools:
            return frozenset()
        # The weakest that will do saves the iron, but stone is better than wood and as cheap.
        skips_wood = self.stock["cobblestone"] >= 3 and "stone_pickaxe" not in parents
        return self._keep(tools, next(tool for tool in _PICKAXES[skips_wood:] if tool in tools), parents)

    def _equip_for_obsidian(self, parents: tuple[str, ...]) -> frozenset[str]:
        """The water comes first, since it lies far above the diamonds."""
        water = self._keep(("water_bucket",), "water_bucket", parents)
        return water | self._keep(("diamond_pickaxe", "netherite_pickaxe"), "diamond_pickaxe", parents)

    def _fuel_for(self, smelted: str, parents: tuple[str, ...]) -> tuple[str, int]:
        """The fuel for one item, and how many new pieces that takes."""
        fuel = next((fuel for (of, fuel), heat in self._heat.items() if of == smelted and heat >= 1), None)
        pieces = int(fuel is None)
        fuel = fuel or self._take(self._best_fuels(parents), parents, any_wood=True)
        self._heat[smelted, fuel] = self._heat.get((smelted, fuel), 0) + pieces * items_smelted_by(fuel) - 1
        return fuel, pieces

    def _best_fuels(self, parents: tuple[str, ...]) -> Sequence[str]:
        if coals := [coal for coal in _COALS if self.stock[coal] > 0 and coal not in parents]:
            return coals
        # Underground, coal saves the wood for pickaxes.
        has_wood = any(self.stock[wood] > 0 for wood in (*LOGS, *PLANKS))
        if self._has_trees_at_hand() or (has_wood and not self._sees(self._rules.blocks_with("coal"))):
            return PLANKS
        return ("coal",)


def _rank(item: str) -> int:
    """Among items of equal cost, the most common wood comes first."""
    return next((kinds.index(item) for kinds in (LOGS, PLANKS) if item in kinds), 0)
