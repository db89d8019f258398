"""Playing a plan. After each task the player plans again, from what it really carries and sees."""

import math
from collections import Counter
from functools import cache, partial

from blackbox.errors import StepFailed
from blackbox.game import game_data
from blackbox.game.ids import spelling_hint
from blackbox.game.routes import blocks_in_sight
from blackbox.steps.context import StepContext
from blackbox.steps.skills.approach import safe_blocks
from blackbox.steps.skills.arguments import SEARCH_RADIUS, ItemArguments
from blackbox.steps.skills.crafting import craft_item
from blackbox.steps.skills.drops import NoDrop
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.fluids.buckets import fetch_fluid
from blackbox.steps.skills.fluids.obsidian import get_obsidian
from blackbox.steps.skills.inventory import carried, close_screens, inventory_error
from blackbox.steps.skills.mining import NoneFound, mine_blocks
from blackbox.steps.skills.obtain.flint import dig_gravel_for_flint
from blackbox.steps.skills.obtain.planner import NoRoute, Situation, plan
from blackbox.steps.skills.obtain.sources import FLUID_IN, LEAST_DROPS, NATURAL_BLOCKS, Found
from blackbox.steps.skills.obtain.surface import search_the_surface
from blackbox.steps.skills.obtain.tasks import Method, Task
from blackbox.steps.skills.obtain.ways import Rules
from blackbox.steps.skills.smelting import MOST_AT_ONCE, smelt_items
from blackbox.steps.skills.spare_room import is_full, make_room
from blackbox.steps.skills.stations import NoStation, stations_nearby
from blackbox.steps.skills.tools import NoTool
from blackbox.steps.skills.walking import Unreachable

# How often a task may end without any gain. A search for diamonds can outlast several pickaxes.
_MOST_FRUITLESS_TRIES, _MOST_WORN_TOOLS = 3, 8
_MOST_TASKS = 200
_CHANGED_HINT = "A plugin may have changed what the player gets."


class _Unobtainable(StepFailed):
    """No plan leads to the item. Unlike other failures before the first action, it is not waited out."""


@says_where_it_failed
def obtain(step: StepContext) -> None:
    wanted = ItemArguments.of(step)
    _Obtaining(step, wanted.items[0], wanted.count).run()


class _Obtaining:
    def __init__(self, step: StepContext, item: str, count: int) -> None:
        self._step, self._item, self._count = step, item, count
        self._rules = Rules(partial(game_data.recipes, step.player), partial(game_data.digging, step.player))
        self._fruitless: Counter[tuple[str, bool]] = Counter()  # By item, and by whether a tool was lost.
        self._setbacks = 0
        self._may_borrow_stations = True
        self._has_tried_for_spare_wood = False

    def run(self) -> None:
        step, item = self._step, self._item
        if step.player.menu():
            close_screens(step)  # What the menu and the cursor give back was the player's already.
        stock = carried(step.player)
        total = stock[item] + self._count
        for _ in range(_MOST_TASKS):
            tasks = self._plan(total - stock[item], stock)
            step.progress(f"{stock[item] + self._count - total} of {self._count} {item}, {tasks[0]}")
            try:
                make_room(step, {item, *(used for task in tasks for used in task.uses)})
                self._try(tasks[0])
            except StepFailed as error:
                raise error.retitled(f", while {tasks[0]} to obtain {item}") from None
            step.actor.raise_if_dead_or_kicked()
            stock = carried(step.player)
            if stock[item] >= total:
                effort = f", planning again after {self._setbacks} of its tasks failed" * bool(self._setbacks)
                step.progress(f"obtained {stock[item] + self._count - total} {item}{effort}")
                return
        raise inventory_error(
            f"too few {item} after {_MOST_TASKS} tasks", step.player, "Does a plugin take items?"
        )

    def _plan(self, count: int, stock: Counter[str]) -> list[Task]:
        step = self._step
        stations = stations_nearby(step) if self._may_borrow_stations else frozenset()
        sees = cache(self._sees)
        try:
            tasks = plan(self._item, count, Situation(stock, sees, stations), self._rules)
        except NoRoute as no_route:
            raise self._no_route(no_route) from None
        return [task for task in tasks if not (task.is_spare and self._has_tried_for_spare_wood)]

    def _sees(self, blocks: tuple[str, ...]) -> bool:
        return bool(safe_blocks(blocks_in_sight(self._step.player, blocks, SEARCH_RADIUS)))

    def _no_route(self, no_route: NoRoute) -> StepFailed:
        item, missing = self._item, no_route.chain[-1]
        if blocks := self._rules.blocks_with(missing):
            hint = f"It mines {' or '.join(blocks)} only where that is in sight."
        elif not (hint := spelling_hint(missing)):
            hint = "It mines, crafts and smelts by this version's rules, and does not hunt, farm or trade."
        lack = f"no way to get {missing}" + (f": {no_route}" if missing != item else "")
        return inventory_error(lack, self._step.player, hint, kind=_Unobtainable)

    def _try(self, task: Task) -> None:
        """Do the task. Return without its product only if another plan may help, and not too often."""
        step, setback = self._step, None
        self._has_tried_for_spare_wood = task.is_spare or (
            self._has_tried_for_spare_wood and not task.is_for_wood
        )
        before = carried(step.player)
        try:
            with step.subtask():
                self._do(task)
        except StepFailed as error:
            step.actor.raise_if_dead_or_kicked()
            if not self._is_setback(error):
                raise
            setback, self._setbacks = error, self._setbacks + 1
            step.progress(f"planning again: {error.diagnostic.title}")
        if isinstance(setback, NoStation):
            self._may_borrow_stations = False
        gained = carried(step.player) - before
        if task.is_spare or any(item in gained for item in task.products):
            del self._fruitless[task.item, True], self._fruitless[task.item, False]
            return
        if task.method is Method.SMELT and setback is None:
            raise inventory_error(f"no more {task.item} than before", step.player, _CHANGED_HINT)
        is_worn = isinstance(setback, NoTool)
        self._fruitless[task.item, is_worn] += 1
        if self._fruitless[task.item, is_worn] == (_MOST_WORN_TOOLS if is_worn else _MOST_FRUITLESS_TRIES):
            raise setback or inventory_error(f"no more {task.item} than before", step.player, _CHANGED_HINT)

    def _is_setback(self, error: StepFailed) -> bool:
        """Whether the failure comes from the terrain or from wear. Any other may be the server's refusal."""
        if isinstance(error, NoDrop):
            return is_full(self._step)
        return isinstance(error, NoTool | NoStation | NoneFound | Unreachable)

    def _do(self, task: Task) -> None:
        step, own_station = self._step, not self._may_borrow_stations
        match task.method:
            case Method.MINE:
                self._mine(task)
            case Method.CRAFT:
                craft_item(step, task.item, task.count, task.uses, own_station=own_station)
            case Method.SMELT:
                smelted, fuel = task.sources
                smelt_items(step, smelted, min(task.count, MOST_AT_ONCE), fuel, own_station=own_station)
            case Method.DIG_GRAVEL:
                dig_gravel_for_flint(step)
            case Method.FILL:
                fetch_fluid(step, FLUID_IN[task.item])
            case Method.CAST:
                get_obsidian(step, task.count)

    def _mine(self, task: Task) -> None:
        step, blocks = self._step, task.sources
        if NATURAL_BLOCKS[blocks[0]] is Found.AT_SURFACE and not task.is_spare:
            search_the_surface(step, lambda: self._sees(blocks))
        count = math.ceil(task.count / LEAST_DROPS.get(task.item, 1))
        may_search = not task.is_spare and NATURAL_BLOCKS[blocks[0]] is not Found.NOWHERE
        mine_blocks(step, blocks, count, SEARCH_RADIUS, may_search=may_search)
