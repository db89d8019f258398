"""Item stacks, and the few facts about items and blocks that the rules need."""

from dataclasses import dataclass, field, replace

from .text import english, short

DURABILITY = {"wooden": 59, "stone": 131, "iron": 250, "golden": 32, "diamond": 1561}
TOOLS = ("_sword", "_pickaxe", "_axe", "_shovel", "_hoe")
SWORD_DAMAGE = {"wooden_sword": 4, "golden_sword": 4, "stone_sword": 5, "iron_sword": 6, "diamond_sword": 7}
FOOD = {"bread": 5, "apple": 4, "golden_apple": 4, "cooked_beef": 8, "carrot": 3}
HARDNESS = {
    "air": 0.0, "bedrock": -1.0, "barrier": -1.0, "stone": 1.5, "cobblestone": 2.0, "dirt": 0.5,
    "grass_block": 0.6, "sand": 0.5, "glass": 0.3, "obsidian": 50.0, "torch": 0.0, "chest": 2.5,
    "hopper": 3.0, "dispenser": 3.5, "furnace": 3.5, "anvil": 5.0, "crafting_table": 2.5, "lever": 0.5,
}  # fmt: skip
BLOCK_ENDINGS = ("_block", "_wool", "_planks", "_log", "_ore", "_sign", "_button", "_glass", "_pane", "_slab")


@dataclass(frozen=True)
class Item:
    """A stack, by its modern id. `name` and `lore` may hold § codes; `data` is a plugin's own NBT."""

    id: str
    count: int = 1
    name: str | None = None
    lore: tuple[str, ...] = ()
    enchantments: dict = field(default_factory=dict)
    data: dict = field(default_factory=dict)
    damage: int = 0

    def __post_init__(self):
        object.__setattr__(self, "id", short(self.id))
        object.__setattr__(self, "lore", (self.lore,) if isinstance(self.lore, str) else tuple(self.lore))

    @property
    def label(self):
        return self.name or english(self.id)

    @property
    def max_damage(self):
        return DURABILITY.get(self.id.split("_")[0], 0) if self.id.endswith(TOOLS) else 0

    @property
    def max_stack(self):
        return 1 if self.max_damage or self.id == "writable_book" else 64

    @property
    def is_block(self):
        return self.id in HARDNESS or self.id.endswith(BLOCK_ENDINGS)

    def times(self, count):
        """The same item in another amount. No amount is an empty slot, None."""
        return replace(self, count=count) if count > 0 else None

    def stacks_with(self, other):
        return other is not None and other.times(1) == self.times(1)


def as_item(item, count=1):
    return Item(item, count) if isinstance(item, str) else item


def stow(slots, order, item):
    """Put `item` into `slots`, topping up stacks first. Returns what did not fit."""
    for index in [i for i in order if item.stacks_with(slots[i])] + [i for i in order if slots[i] is None]:
        there = slots[index].count if slots[index] else 0
        moved = max(0, min(item.count, item.max_stack - there))
        slots[index] = item.times(there + moved)
        if (item := item.times(item.count - moved)) is None:
            break
    return item
