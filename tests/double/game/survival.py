"""Drops, picking up and furnaces, for the tests of the skills that need them."""

from .items import Item
from .world import is_solid

DROPS = {"stone": "cobblestone", "grass_block": "dirt", "coal_ore": "coal"}
SMELTED = {"cobblestone": "stone", "oak_log": "charcoal", "iron_ore": "iron_ingot"}
PICKUP_DELAY = 10
SMELTING_TICKS = 20  # The game takes 200.


def install(server):
    """Call this after adding a handler that cancels `break`."""
    world, burning = server.world, set()

    def drop(event):
        x, y, z = event.position
        while not is_solid(world.block((x, y - 1, z))):
            y -= 1
        if not event.cancelled:
            item = Item(DROPS.get(event.block, event.block))
            entity = world.spawn("item", (x + 0.5, y, z + 0.5), item.label, health=None)
            server.after(PICKUP_DELAY, lambda: setattr(entity, "item", item))

    def pick_up():
        for entity in [entity for entity in world.entities.values() if entity.item]:
            for player in server.players.values():
                east, up, south = (a - b for a, b in zip(entity.position, player.position, strict=True))
                if max(abs(east), abs(south)) < 1.425 and -0.75 < up < 2.3 and None in player.inventory[:36]:
                    player.give(world.entities.pop(entity.id).item)
                    break

    def smelt():
        for place, menu in world.containers.items():
            if menu.kind != "furnace" or not menu[0] or menu[0].id not in SMELTED:
                continue
            if place not in burning and menu[1]:
                burning.add(place)
                menu[1] = menu[1].times(menu[1].count - 1)
            elif place in burning and server.ticks % SMELTING_TICKS == 0:
                menu[2] = Item(SMELTED[menu[0].id], 1 + (menu[2].count if menu[2] else 0))
                menu[0] = menu[0].times(menu[0].count - 1)

    server.on("break", drop)
    server.every_tick += [pick_up, smelt]
