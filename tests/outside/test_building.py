"""The server has the blocks that the player builds, and the player where it says it is."""

import pytest

SCENARIOS = {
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
