"""What a model needs in order to stay alive and to choose its next tool."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from blackbox.game import game_data
from blackbox.game.model import Point
from blackbox.seen import PlayerSnapshot, SeenStatus
from blackbox.steps.skills.survival import LOW_HEALTH
from blackbox.steps.skills.tools import TIERS

_TOOLS = ("pickaxe", "axe", "shovel", "sword")
_MOST_FOODS = 5
_MOST_MOBS = 3
_MOB_RADIUS = 16
_HOT_BLOCKS = ("lava", "fire")
_HOT_RADIUS = 4
_LOW_FOOD = 6  # At this level a player can no longer sprint.
_LOW_AIR = 150  # Half of the ticks for which a player can hold its breath.
_HARMLESS_DROP = 3
_HARMFUL_EFFECTS = ("poison", "wither")
_DAYTIMES = ((12000, "day"), (13000, "dusk"), (23000, "night"), (24000, "dawn"))  # Each with its end.


def daytime(time_of_day: int) -> str:
    return next(name for end, name in _DAYTIMES if time_of_day < end)


def survival_state(snapshot: PlayerSnapshot, status: SeenStatus, seen: Mapping[str, Any]) -> dict[str, Any]:
    """`seen` is the rest of the observation. A player who cannot be hurt needs none of this."""
    if status.game_mode not in ("survival", "adventure"):
        return {}
    carried, points = Counter(seen["inventory"]), game_data.food_points()
    tiers = {tool: next((tier for tier in TIERS if carried[f"{tier}_{tool}"]), None) for tool in _TOOLS}
    foods = sorted(carried.keys() & points.keys(), key=lambda food: (-points[food], food))
    dangers = [*_own_dangers(seen), *_dangers_around(snapshot, seen)]
    return {
        "best_tools": {tool: tier for tool, tier in tiers.items() if tier},
        "food_carried": {food: carried[food] for food in foods[:_MOST_FOODS]},
        **({"dangers": dangers} if dangers else {}),
    }


def _own_dangers(seen: Mapping[str, Any]) -> Iterator[str]:
    if seen["health"] <= LOW_HEALTH:
        yield "low health"
    if seen["food"] <= _LOW_FOOD:
        yield "hunger"
    if seen.get("air", _LOW_AIR) < _LOW_AIR:
        yield "running out of air"
    yield from (effect for effect in seen.get("effects", ()) if effect.split()[0] in _HARMFUL_EFFECTS)


def _dangers_around(snapshot: PlayerSnapshot, seen: Mapping[str, Any]) -> Iterator[str]:
    if snapshot.position is None:
        return
    here = snapshot.position
    # A drop that is too deep to measure is given in words.
    if isinstance(drop := seen.get("drop_ahead", 0), str) or drop > _HARMLESS_DROP:
        yield f"a drop of {drop} blocks ahead"
    for block in _HOT_BLOCKS:
        place = seen.get("nearest_blocks", {}).get(block)
        if block in (seen.get("block_ahead"), seen.get("block_below")):
            yield f"{block} next to you"
        elif place and math.dist(here, Point(**place)) <= _HOT_RADIUS:
            yield f"{block} at {place['x']} {place['y']} {place['z']}"
    mobs = sorted(
        (math.dist(here, entity.position), entity.type)
        for entity in snapshot.entities
        if entity.type in game_data.hostile_types()
    )
    for distance, kind in itertools.islice(mobs, _MOST_MOBS):
        if distance <= _MOB_RADIUS:
            yield f"{kind} {distance:.0f} blocks away"
