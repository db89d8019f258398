"""The ids that 1.12.2 has for things, from before each variant got an id of its own."""

from ..game.text import namespaced

DYES = (
    "white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray",
    "light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black",
)  # fmt: skip
DYED = ("wool", "stained_glass", "stained_glass_pane", "carpet", "concrete")

# Modern id: old id, variant number, block properties.
VARIANTS = {
    f"{dye}_{kind}": (kind, number, {"color": dye.replace("light_gray", "silver")})
    for number, dye in enumerate(DYES)
    for kind in DYED
} | {
    "stone": ("stone", 0, {"variant": "stone"}),
    "granite": ("stone", 1, {"variant": "granite"}),
    "grass_block": ("grass", 0, {"snowy": "false"}),
    "oak_planks": ("planks", 0, {"variant": "oak"}),
    "spruce_planks": ("planks", 1, {"variant": "spruce"}),
    "oak_log": ("log", 0, {"variant": "oak"}),
    "coal": ("coal", 0, {}),
    "charcoal": ("coal", 1, {}),
    "oak_sign": ("sign", 0, {}),
    "oak_button": ("wooden_button", 0, {}),
    "player_head": ("skull", 3, {}),
    "lapis_lazuli": ("dye", 4, {}),
}
ENTITIES = {"iron_golem": "villager_golem", "snow_golem": "snowman", "experience_orb": "xp_orb"}
ENCHANTMENT_NUMBERS = {"protection": 0, "sharpness": 16, "efficiency": 32, "unbreaking": 34, "fortune": 35}


def old_item(item_id):
    old, variant, _ = VARIANTS.get(item_id, (item_id, 0, {}))
    return namespaced(old), variant


def old_block(block_id):
    old, _, properties = VARIANTS.get(block_id, (block_id, 0, {}))
    return namespaced("standing_sign" if old == "sign" else old), properties


def old_entity(kind):
    return "unknown" if kind == "player" else namespaced(ENTITIES.get(kind, kind))
