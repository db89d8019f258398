"""The skills that a real client can do, and the errors for those that it cannot."""

import pytest

from tests.double import Item


@pytest.mark.parametrize(
    "step",
    [
        "explore: stone",
        "tunnel: {direction: north, length: 2}",
        "bridge: {direction: north, length: 2}",
        "build: nether_portal",
        "fill_bucket: water",
        "sleep: now",
    ],
)
def test_what_it_cannot_do_is_said_beforehand_and_when_played(project, mod, step):
    cannot = f"The mod cannot {step.partition(':')[0]}"
    assert project.play(f"steps:\n  - {step}", mod).expect(1, cannot, "--server").outcomes == ["error"]
    project.blackbox("validate", "test.yaml", "--client", "forge-1.12.2").expect(2, cannot)
    project.blackbox("validate", "test.yaml", "--client", "headless").expect(0)


def test_equip(project, mod):
    for item in ("dirt", "iron_boots", "bow"):
        mod.player.give(Item(item))
    project.play("steps: [equip: iron_boots, equip: bow]", mod).expect(0)
    assert (mod.player.inventory[36].id, mod.player.held.id) == ("iron_boots", "bow")


def test_follow_never_has_two_walks_under_way(project, mod, server):
    server.join("Alex").teleport(12.5, 64, 0.5)
    project.play("steps: [follow: Alex]", mod).expect(0)
    assert mod.player.position[0] > 9
    assert {walk["timeout"] for walk in mod.sent("navigate_to")} == {10}


def test_fight(project, mod, server):
    mod.player.give(Item("diamond_sword"))
    zombie = server.world.spawn("zombie", (6.5, 64, 0.5))
    project.play("steps: [fight: zombie]", mod).expect(0)
    assert zombie.health <= 0


def test_a_protected_mob_ends_the_fight(project, mod, server):
    server.world.spawn("zombie", (2.5, 64, 0.5))
    server.on("attack", lambda event: event.cancel())
    project.play("steps: [{fight: zombie, timeout: 1s}]", mod).expect(1, "Hitting it does no harm")


def test_a_meal_that_does_not_happen_names_the_mods_limit(project, mod, server):
    mod.player.give(Item("bread"))
    mod.player.food = 5
    server.on("use", lambda event: event.cancel())
    project.play("steps: [{eat: any, timeout: 200ms}]", mod).expect(1, "cannot hold the use key")


def test_a_misspelt_id_is_pointed_out(project):
    project.write("test.yaml", "steps: [mine: iron_or, craft: {item: stik}]")
    project.blackbox("validate", "test.yaml").expect(0, "'iron_ore'", "'stick'")


def test_a_skill_waits_for_what_it_needs(project, mod, server):
    server.on_command("kit", lambda player, _: server.later(0.6, lambda: player.give(Item("shield"))))
    project.play("steps: [command: /kit, equip: shield]", mod).expect(0)
    assert mod.player.inventory[40].id == "shield"


def test_a_mob_that_vanishes_was_not_killed(project, mod, server):
    zombie = server.world.spawn("zombie", (2.5, 64, 0.5))
    server.on("attack", lambda _: setattr(zombie, "position", (200.5, 64, 0.5)))
    project.play("steps: [fight: zombie]", mod).expect(1, "was not seen to kill it")
