"""What the model is told about staying alive and gathering items."""

import re

from blackbox.agent.prompt import _SURVIVAL
from blackbox.registry import VERBS


def test_the_observation_has_tools_food_daytime_and_a_few_dangers(agent, model, steve):
    player, world = steve.player, steve.player.server.world
    foods = ("cookie", "apple", "bread", "carrot", "cooked_beef", "baked_potato")
    for item in ("wooden_pickaxe", "iron_pickaxe", "stone_sword", "dirt", *foods):
        player.give(item)
    player.health, player.food, world.time = 5.0, 3, 24000 + 14000
    world.set_block((0, 64, 1), "lava")
    world.spawn("cow", (1.5, 64, 0.5))
    for x in range(3, 9):
        world.spawn("zombie", (x + 0.5, 64, 0.5))
    agent(flags=()).expect(1)  # With control the player would fight and eat first.
    seen = model.observation()
    assert (seen["best_tools"], seen["daytime"]) == ({"pickaxe": "iron", "sword": "stone"}, "night")
    assert seen["food_carried"] == dict.fromkeys(foods[1:], 1)
    zombies = [f"zombie {distance} blocks away" for distance in (3, 4, 5)]
    assert seen["dangers"] == ["low health", "hunger", "lava next to you", *zombies]


def test_the_route_needs_control_and_a_safe_player_has_no_dangers(project, model, steve):
    for flags in ([], ["--allow-control"]):
        project.blackbox("agent", "look", *model.flags, "--endpoint", steve.url, *flags).expect(1)
    prompts = [request["messages"][0]["content"] for request in model.requests]
    assert _SURVIVAL not in prompts[0] and _SURVIVAL in prompts[-1]
    assert set(re.findall(r"`(\w+)`", _SURVIVAL)) <= VERBS.keys()
    seen = model.observation()
    assert (seen["best_tools"], seen["daytime"]) == ({}, "day") and "dangers" not in seen
