"""The executors of the mod's actions. Importing a module registers those in it."""

from . import batch, blocks, chat, keys, menus, movement, packets, pictures, player, screens, session, world

__all__ = [
    "batch", "blocks", "chat", "keys", "menus", "movement", "packets", "pictures", "player", "screens",
    "session", "world",
]  # fmt: skip
