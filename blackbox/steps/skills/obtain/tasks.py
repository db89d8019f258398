"""The tasks of a plan, and the order in which they are done."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from blackbox.steps.skills.obtain.sources import LOGS


class Method(StrEnum):
    """The values begin the description of a task."""

    MINE = "mining"
    CRAFT = "crafting"
    SMELT = "smelting"
    DIG_GRAVEL = "digging gravel for"
    FILL = "filling"
    CAST = "making"  # Water turns lava into obsidian.


@dataclass(frozen=True, slots=True)
class Task:
    method: Method
    item: str
    count: int
    sources: tuple[str, ...] = ()  # The blocks to mine, or what goes into the furnace and then its fuel.
    uses: Counter[str] = field(default_factory=Counter)
    needs: frozenset[str] = frozenset()  # The tools and stations, which are not used up.
    is_spare: bool = False  # The plan works without it.

    @property
    def is_for_wood(self) -> bool:
        return self.method is Method.MINE and self.item in LOGS

    @property
    def products(self) -> tuple[str, ...]:
        """The items of which any will do."""
        return self.sources if self.is_for_wood else (self.item,)

    def __str__(self) -> str:
        any_wood = "log" if self.count == 1 else "logs"
        return f"{self.method} {self.count} {any_wood if len(self.products) > 1 else self.item}"


def in_batches(tasks: Sequence[Task], stock: Counter[str]) -> list[Task]:
    """Join the tasks of one kind, so that the player makes one trip for each, and the first for wood."""
    joined: dict[object, Task] = {}
    has_mined_ore = False
    for task in tasks:
        # The first tool for a block serves for all of them.
        needs = None if task.method is Method.MINE else task.needs
        # The way to an ore yields cobblestone anyway, so what is needed only afterwards can wait.
        can_wait = has_mined_ore and task.item == "cobblestone"
        has_mined_ore |= task.method is Method.MINE and task.sources[0].endswith("_ore")
        kind = task.method, task.item, task.sources, needs, can_wait
        if earlier := joined.get(kind):
            task = replace(earlier, count=earlier.count + task.count, uses=earlier.uses + task.uses)
        joined[kind] = task
    waiting = sorted(joined.values(), key=lambda task: not task.is_for_wood)
    stock, ordered = stock.copy(), []
    while waiting:
        ready = next((task for task in waiting if task.uses + Counter(task.needs) <= stock), None)
        if ready is None:  # Two of the joined tasks wait for each other.
            return list(tasks)
        waiting.remove(ready)
        ordered.append(ready)
        stock -= ready.uses
        stock[ready.item] += ready.count
    return ordered
