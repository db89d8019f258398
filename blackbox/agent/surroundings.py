"""The blocks around the player, for a model's observation."""

import math
from typing import Any

from blackbox.client.capabilities import Capability
from blackbox.game import game_data
from blackbox.game.crosshair import block_in_view
from blackbox.game.model import Point
from blackbox.game.player import Player
from blackbox.text import plain

_DEEPEST_DROP = 5


def terrain(player: Player, position: Point, yaw: float) -> dict[str, Any]:
    feet = Point(*map(math.floor, position))
    x, z = feet.x - round(math.sin(math.radians(yaw))), feet.z + round(math.cos(math.radians(yaw)))
    depths = range(_DEEPEST_DROP)
    drop = next((depth for depth in depths if not player.block(Point(x, feet.y - 1 - depth, z)).is_air), None)
    found: dict[str, Any] = {
        "block_below": player.block(feet._replace(y=feet.y - 1)).id,
        "block_ahead": player.block(Point(x, feet.y, z)).id,
        "drop_ahead": f"{_DEEPEST_DROP} or more" if drop is None else drop,
    }
    if player.can(Capability.BLOCK_SEARCH):
        found["nearest_blocks"] = {
            name: place._asdict() for name, place in game_data.block_kinds(player).items()
        }
    return found


def targeted_block(player: Player) -> dict[str, Any] | None:
    if (target := block_in_view(player)) is None:
        return None
    lines = list(map(plain, player.block(target.place).lines or ()))
    return {"id": target.id, **target.place._asdict(), **({"lines": lines} if lines else {})}
