"""The server has the blocks that the player builds, and the player where it says it is."""

import pytest

FRAME = [*((x, y) for x in (2, 3) for y in (63, 67)), *((x, y) for x in (1, 4) for y in (64, 65, 66))]


def through_a_portal(*switches):
    commands = [
        *(f"/switch {switch}" for switch in switches),
        *(f"/setblock {x} {y} 3 obsidian" for x, y in FRAME),
        "/give flint_and_steel",
    ]
    return (
        "steps:\n"
        + "".join(f"  - command: {command}\n" for command in commands)
        + (
            "  - light_portal: now\n"
            "  - enter_portal: now\n"
            "  - expect: {player: {dimension: the_nether}, block: {x: 0, y: 63, z: 0, id: netherrack}}\n"
        )
    )


SCENARIOS = {
    "portal": through_a_portal("portals"),
    "dead_portal": through_a_portal("portals", "dead-portals"),
    "dark_portal": through_a_portal(),
    "building": """
        steps:
          - command: /give dirt 2
          - command: /give oak_planks 1
          - build: {x: 2, y: 64, z: 0, layers: [[P]], key: {P: oak_planks}}
          - tower: 1
          - bridge: {direction: north, length: 1}
          - command: /report 2 64 0
          - expect: {chat: {contains: oak_planks}}
          - command: /report 0 64 -1
          - expect: {chat: {matches: "The player is at 0 65 -1.*dirt"}}
    """,
    "swapped": """
        steps:
          - command: /switch swaps-blocks
          - command: /give dirt 1
          - expect: {inventory: {item: dirt}}
          - tower: {height: 1, block: dirt}
            timeout: 1s
    """,
    "the_end": """
        steps:
          - command: /visit-dimension end
          - expect: {chat: arrived}
          - light_portal: now
            refused: true
    """,
}


@pytest.fixture(scope="module")
def run(minestom, play):
    return play(minestom("1.21.11"), SCENARIOS)


def test_a_plan_a_tower_and_a_bridge(run):
    run["building"].expect("passed")


def test_a_tower_of_another_block_than_the_named_one_fails(run):
    run["swapped"].expect("failed", "is gone", "glass")


def test_a_frame_in_the_end_is_no_refusal(run):
    run["the_end"].expect("failed", "lights no portal in the End")


def test_a_portal_is_lit_and_entered(run):
    run["portal"].expect("passed")


def test_a_portal_that_stays_dark_or_leads_nowhere_fails(run):
    run["dark_portal"].expect("failed", "did not light the portal at 2, 64, 3")
    run["dead_portal"].expect("failed", "did not take the player to another world")
