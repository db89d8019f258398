"""`obtain` on Minestom, which has no recipes and drops nothing, as if a plugin had removed both."""

SCENARIOS = {
    "no_recipe": """
        setup:
          - command: /give oak_planks 2
          - expect: {inventory: {item: oak_planks}}
            timeout: 60s
        steps:
          - obtain: stick
            timeout: 2s
    """,
    "no_drop": """
        steps:
          - obtain: dirt
            timeout: 2s
    """,
}


def test_what_the_server_withholds_is_not_planned_around(minestom, play):
    run = play(minestom("1.21.11"), SCENARIOS)
    run["no_recipe"].expect("failed", "The server makes no stick", "while crafting 4 stick")
    run["no_drop"].expect("failed", "The player got nothing", "while mining 1 dirt")
