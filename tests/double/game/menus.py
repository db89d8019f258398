"""Menus, their shapes on screen, and a player's window onto one."""

from dataclasses import dataclass, replace

from .items import Item, as_item

OFF_HAND = 40


def grid(left, top, columns, rows):
    return [(left + 18 * column, top + 18 * row) for row in range(rows) for column in range(columns)]


@dataclass(frozen=True)
class Shape:
    """In GUI units; every menu is 176 wide. `inventory_top` is where the player's own rows begin."""

    slots: list
    height: int = 166
    inventory_top: int = 84
    result: int | None = None


SHAPES = {
    "inventory": Shape([(154, 28), *grid(98, 18, 2, 2), *grid(8, 8, 1, 4)], result=0),
    "hopper": Shape(grid(44, 20, 5, 1), 133, 51),
    "dispenser": Shape(grid(62, 17, 3, 3)),
    "furnace": Shape([(56, 17), (56, 53), (116, 35)], result=2),
    "anvil": Shape([(27, 47), (76, 47), (134, 47)], result=2),
    "crafting_table": Shape([(124, 35), *grid(30, 17, 3, 3)], result=0),
}
# Shapeless, by sorted ingredients.
RECIPES = {
    ("oak_log",): Item("oak_planks", 4),
    ("oak_planks", "oak_planks"): Item("stick", 4),
    ("oak_planks",) * 4: Item("crafting_table"),
    ("oak_planks",) * 3 + ("stick",) * 2: Item("wooden_pickaxe"),
}


class Menu:
    """Slots that any number of players may look at. Clicks on a `locked` menu move nothing."""

    def __init__(self, title, items=None, *, rows=3, kind="chest", locked=True, on_click=None):
        self.title, self.rows, self.kind, self.locked, self.on_click = title, rows, kind, locked, on_click
        chest = Shape(grid(8, 18, 9, rows), 114 + 18 * rows, 31 + 18 * rows)
        self.shape = chest if kind == "chest" else SHAPES[kind]
        self.slots = [None] * len(self.shape.slots)
        self.typed_name = None
        for index, item in (items or {}).items():
            self[index] = item

    def __getitem__(self, index):
        return self.slots[index]

    def __setitem__(self, index, item):
        self.slots[index] = as_item(item)

    @property
    def ingredients(self):
        return {"anvil": range(1), "crafting_table": range(1, 10), "inventory": range(1, 5)}.get(
            self.kind, ()
        )

    def update_result(self):
        if self.kind == "anvil":
            self[2] = replace(self[0], name=self.typed_name) if self[0] and self.typed_name else None
        elif self.ingredients:
            self[0] = RECIPES.get(tuple(sorted(self[i].id for i in self.ingredients if self[i])))

    def use_ingredients(self):
        for index in self.ingredients:
            if item := self[index]:
                self[index] = None if self.kind == "anvil" else item.times(item.count - 1)


class Window:
    """A menu's slots followed by the player's, numbered as the protocol numbers them."""

    def __init__(self, window_id, menu, inventory):
        self.id, self.menu, self.state_id = window_id, menu, 1
        top = menu.shape.inventory_top
        self.positions = [*menu.shape.slots, *grid(8, top, 9, 3), *grid(8, top + 58, 9, 1)]
        self._cells = [(menu.slots, index) for index in range(len(menu.slots))]
        self._cells += [(inventory, index) for index in (*range(9, 36), *range(9))]
        # Every window can swap with the off hand, but only the player's own shows it.
        self._cells.append((inventory, OFF_HAND))
        if menu.kind == "inventory":
            self._cells[5:9] = [(inventory, index) for index in (39, 38, 37, 36)]
            self.positions.append((77, 62))

    def __len__(self):
        return len(self.positions)

    def read(self, inventory=None):
        """`inventory` stands in for the player's slots, as a client's own picture of them does."""
        return [
            (inventory if inventory and home is not self.menu.slots else home)[at] for home, at in self._cells
        ]

    def write(self, items):
        for (home, index), item in zip(self._cells, items, strict=True):
            home[index] = item
        self.state_id += 1
