"""`find_block`, `mine`, `craft` and `smelt` on a real client, and what they say where it falls short."""

import pytest

from blackbox.game import block_scan
from blackbox.steps.skills.mod import mining as mod_mining
from tests.double import Item, Mod
from tests.double.game import survival


@pytest.fixture
def steve(server):
    with Mod(server, "neoforge-1.21.11") as client:
        yield client


@pytest.mark.slow
def test_from_a_tree_to_charcoal_with_the_ids_of_1_12(project, server):
    survival.install(server)
    for height in (64, 65):
        server.world.set_block((2, height, 0), "oak_log")
    with Mod(server, "forge-1.12.2") as mod:
        for item in (Item("oak_planks", 3), Item("stick", 2), Item("furnace"), Item("coal")):
            mod.player.give(item)
        steps = """
            - {find_block: oak_log, check: {x: 2, y: 64, z: 0}}
            - mine: {block: oak_log, count: 2}
            - craft: oak_planks
            - craft: wooden_pickaxe
            - smelt: oak_log
        """
        project.play(f"timeout: 30s\nsteps:{steps}", mod).expect(0)
        carried = {item.id: item.count for item in mod.player.inventory if item}
    assert carried == dict.fromkeys(("wooden_pickaxe", "crafting_table", "furnace", "charcoal"), 1)


@pytest.mark.slow
def test_it_walks_to_a_block_that_is_out_of_reach(project, server, steve):
    survival.install(server)
    server.world.set_block((5, 64, 0), "oak_log")
    project.play("timeout: 30s\nsteps: [mine: oak_log, craft: oak_planks]", steve).expect(0)
    assert steve.player.count("oak_planks") == 4 and steve.sent("navigate_to")


@pytest.mark.parametrize(
    ("step", "outcome", "message"),
    [
        ("find_block: {block: stone, radius: 1}", "failed", "No stone is in sight within 1"),
        ("find_block: oak_log, check: {x: 9}", "failed", "9"),
        ("mine: oak_log", "failed", "did not let the player break"),
        ("mine: stone", "failed", "wooden_pickaxe or better"),
        ("smelt: oak_log", "error", "cannot search further than 5 blocks, and saw no furnace"),
        ("craft: lead", "error", "cannot tell the game's version"),
    ],
)
def test_only_what_the_mod_could_see_is_a_failure(project, server, steve, step, outcome, message):
    server.world.set_block((1, 64, 0), "oak_log")
    server.world.protected.add((1, 64, 0))
    steve.player.give("oak_log", 2)
    assert project.play(f"steps: [{{{step}, timeout: 0s}}]", steve).expect(1, message).outcomes == [outcome]


def test_a_drop_that_a_plugin_takes_is_a_failure(project, server, steve):
    server.world.set_block((1, 64, 0), "oak_log")
    server.on("break", lambda event: event.player.give("dirt"))
    played = project.play("steps: [{mine: oak_log, timeout: 1s}]", steve)
    assert played.expect(1, "got nothing from the block").outcomes == ["failed"]


@pytest.mark.parametrize("verb", ["find_block", "mine"])
def test_a_search_that_was_cut_short_is_an_error(project, steve, monkeypatch, verb):
    monkeypatch.setattr(block_scan, "MOD_SEARCH_RADIUS", 1)
    played = project.play(f"steps: [{{{verb}: oak_log, timeout: 0s}}]", steve)
    assert played.expect(1, "The mod cannot search further").outcomes == ["error"]


@pytest.mark.slow
def test_it_does_not_walk_past_lava(project, server, steve, monkeypatch):
    monkeypatch.setattr(mod_mining, "_MOST_MISSES", 1)  # The search for another log would take seconds.
    server.world.set_block((5, 64, 0), "oak_log")
    server.world.set_block((2, 63, 0), "lava")
    played = project.play("steps: [mine: oak_log]", steve)
    assert played.expect(1, "cannot keep out of the lava").outcomes == ["error"]
    assert not steve.sent("navigate_to")


@pytest.mark.parametrize(
    ("step", "message"),
    [("mine: {block: stone, radius: 9}", "further than 8 blocks"), ("craft: ic2:cable", "recipes, tools")],
)
def test_validate_tells_it_beforehand(project, step, message):
    project.write("test.yaml", f"steps:\n  - {step}")
    project.blackbox("validate", "test.yaml", "--client", "forge-1.12.2").expect(2, message)
    project.blackbox("validate", "test.yaml", "--client", "headless").expect(0)


def test_walk_to_takes_the_last_step_that_the_mods_path_leaves_out(project, steve):
    project.play("steps: [{walk_to: {x: -4, y: 64, z: 0}, timeout: 30s}]", steve).expect(0)
    assert steve.player.position[0] <= -2.5
