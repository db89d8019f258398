"""A few commands in the manner of vanilla's. Everybody is an operator."""

import functools

from .text import Text, english, short
from .world import block_at


def _target(player, name):
    return player if name in ("@s", "@p") else player.server.players[name]


def _position(player, words):
    return tuple(
        here + float(word[1:] or 0) if word.startswith("~") else float(word)
        for here, word in zip(player.position, words, strict=True)
    )


def me(player, *words):
    player.server.broadcast(f"* {player.name} {' '.join(words)}", kind="CHAT")


def give(player, name, item, count="1"):
    target = _target(player, name)
    target.give(item, int(count))
    return f"Gave {count} [{english(item)}] to {target.name}"


def clear(player, name="@s"):
    target = _target(player, name)
    count = sum(item.count for item in target.inventory if item)
    target.clear()
    return f"Removed {count} item(s) from player {target.name}"


def tp(player, *words):
    target = _target(player, words[0]) if len(words) in (2, 4) else player
    place = _position(player, words[-3:]) if len(words) > 2 else _target(player, words[-1]).position
    target.teleport(*place)
    return "Teleported {} to {}, {}, {}".format(target.name, *place)


def kill(player, name="@s"):
    target = _target(player, name)
    target.kill(f"{target.name} was killed")
    return f"Killed {target.name}"


def kick(player, name, *words):
    target, reason = _target(player, name), " ".join(words) or "Kicked by an operator"
    target.kick(reason)
    return f"Kicked {target.name}: {reason}"


def effect(player, *words):
    """Takes both the modern `effect give NAME ...` and the old `effect NAME ...`."""
    name, *rest = [word for word in words if word not in ("give", "clear")] or ["@s"]
    target = _target(player, name)
    if "clear" in words:
        target.effects.clear()
        return f"Removed every effect from {target.name}"
    target.add_effect(rest[0], *map(int, rest[1:3]))
    return f"Applied effect {english(rest[0])} to {target.name}"


def setblock(player, x, y, z, block):
    position = block_at(_position(player, (x, y, z)))
    player.server.world.set_block(position, block)
    return "Changed the block at {}, {}, {}".format(*position)


def summon(player, kind, *words):
    player.server.world.spawn(short(kind), _position(player, words) if words else player.position)
    return f"Summoned new {english(kind)}"


def gamemode(player, mode, name="@s"):
    modes = ("survival", "creative", "adventure", "spectator")
    target = _target(player, name)
    target.game_mode = modes[int(mode) if mode.isdigit() else modes.index(mode)]
    return f"Set own game mode to {english(target.game_mode)} Mode"


def time(player, verb, value):
    world = player.server.world
    ticks = {"day": 1000, "noon": 6000, "night": 13000, "midnight": 18000}.get(value) or int(value)
    world.time = ticks + {"set": 0, "add": world.time}[verb]
    return f"Set the time to {world.time}"


def _run(command, player, args):
    try:
        answer = command(player, *args)
    except (TypeError, ValueError, LookupError):
        answer = Text("Incorrect argument for command", "red")
    if answer:
        player.tell(answer)


def install(server):
    for command in (me, give, clear, tp, kill, kick, effect, setblock, summon, gamemode, time):
        server.on_command(command.__name__, functools.partial(_run, command))
