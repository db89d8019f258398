"""What minecraft-data does not say: which blocks occur in nature, and what a furnace makes."""

from enum import Enum, auto


class Found(Enum):
    """Where the player looks for a block that is not in sight."""

    AT_SURFACE = auto()
    UNDER_SOIL = auto()
    IN_ROCK = auto()
    NOWHERE = auto()  # The block is too rare for a search, or belongs to another dimension.


_TREES = ("oak", "birch", "spruce", "jungle", "acacia", "dark_oak", "cherry", "mangrove", "pale_oak")
_ORES = ("coal", "iron", "copper", "gold", "lapis", "redstone", "diamond")
LOGS = tuple(f"{tree}_log" for tree in _TREES)
PLANKS = tuple(f"{tree}_planks" for tree in _TREES)

# Crops are left out, since they are somebody's field.
NATURAL_BLOCKS = {
    **dict.fromkeys((*LOGS, "dirt", "grass_block", "sand", "clay"), Found.AT_SURFACE),
    "stone": Found.UNDER_SOIL,
    **dict.fromkeys(("granite", "diorite", "andesite", "gravel"), Found.IN_ROCK),
    **{f"{rock}{ore}_ore": Found.IN_ROCK for ore in _ORES for rock in ("", "deepslate_")},
    **dict.fromkeys(("deepslate", "tuff", "calcite", "red_sand", "dandelion", "poppy"), Found.NOWHERE),
    **dict.fromkeys(("emerald_ore", "deepslate_emerald_ore", "end_stone"), Found.NOWHERE),
    **dict.fromkeys(("netherrack", "nether_quartz_ore", "soul_sand", "blackstone"), Found.NOWHERE),
    **dict.fromkeys(("crimson_stem", "warped_stem", "glowstone"), Found.NOWHERE),
}

# The least that one block drops, where that is more than one.
LEAST_DROPS = {"lapis_lazuli": 4, "redstone": 4, "clay_ball": 4, "raw_copper": 2, "glowstone_dust": 2}

SMELTED_FROM = {
    **{
        f"{metal}_ingot": (f"raw_{metal}", f"{metal}_ore", f"deepslate_{metal}_ore")
        for metal in ("iron", "gold", "copper")
    },
    **{f"cooked_{meat}": (meat,) for meat in ("beef", "porkchop", "chicken", "mutton")},
    "baked_potato": ("potato",),
    "brick": ("clay_ball",),
    "charcoal": LOGS,
    "glass": ("sand", "red_sand"),
    "stone": ("cobblestone",),
    "terracotta": ("clay",),
}

FLUID_IN = {"water_bucket": "water", "lava_bucket": "lava"}
