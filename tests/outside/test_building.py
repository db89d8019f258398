"""The server has the blocks that the player builds, and the player where it says it is."""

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
}


def test_a_plan_a_tower_and_a_bridge(minestom, play):
    play(minestom("1.21.11"), SCENARIOS)["building"].expect("passed")
