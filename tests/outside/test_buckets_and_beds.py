"""Buckets and beds on Minestom, with the packets of the newest version."""

import pytest

SETUP = """
    steps:
      - command: /switch buckets-and-beds
"""
BED = """
      - command: /setblock 5 64 0 red_bed[part=foot,facing=east]
      - command: /setblock 6 64 0 red_bed[part=head,facing=east]
"""
SCENARIOS = {
    "bucket": """
      - command: /give bucket
      - command: /setblock 7 63 2 water
      - command: /setblock 8 63 2 water
      - fill_bucket: {x: 8, y: 63, z: 2}
      - expect: {block: {x: 7, y: 63, z: 2, id: water}}
      - empty_bucket: {x: 3, y: 64, z: -2}
      - expect: {inventory: {item: bucket}}
    """,
    "bed": f"""{BED}
      - sleep: {{until: in_bed}}
      - expect: {{player: {{sleeping: true}}}}
      - get_up: now
      - expect: {{chat: left the bed, player: {{sleeping: false}}}}
    """,
    **{
        dimension: f"""
      - command: /visit-dimension {dimension}
      - expect: {{chat: arrived}}{BED}
      - sleep: now
        timeout: 1s
    """
        for dimension in ("nether", "end")
    },
}


@pytest.fixture(scope="module")
def run(minestom, play):
    return play(minestom("26.1"), {name: SETUP + steps for name, steps in SCENARIOS.items()})


@pytest.mark.parametrize("name", ["bucket", "bed"])
def test_the_server_understands_the_player(run, name):
    run[name].expect("passed")


@pytest.mark.parametrize("dimension", ["nether", "end"])
def test_the_player_touches_no_bed_that_would_explode(run, dimension):
    run[dimension].expect("failed", "A bed would explode here")
    assert "clicked the bed" not in str(run[dimension].result)
