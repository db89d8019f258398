"""`sleep` and `get_up`, and the demo server's beds."""

import pytest

from tests.skills.islands import at, box, give, has, wrong_verdicts
from tests.versions import further

NIGHT = [{"command": "/time set night"}, {"expect": {"world": {"time_of_day": 13000}}}]
BED = give("white_bed")
LIE_DOWN = {"sleep": {"until": "in_bed"}}
BRIEFLY = {"timeout": "1s"}
REFUSED = {"sleep": "now", "refused": True}


def sleeping(is_in_bed):
    return {"expect": {"player": {"sleeping": is_in_bed}}, "timeout": "0s"}


CASES = {
    "sleeps_until_the_morning": (
        {},
        [*NIGHT, *BED, {"sleep": "now"}, sleeping(False), {"expect": {"world": {"time_of_day": 0}}}],
        None,
    ),
    "walks_back_to_its_bed": (
        {},
        [
            *NIGHT,
            *BED,
            LIE_DOWN,
            sleeping(True),
            {"get_up": "now"},
            sleeping(False),
            *give("red_bed"),
            {"command": "/tp ~6 ~ ~"},
            LIE_DOWN,
            sleeping(True),
            has("red_bed", 1),
        ],
        None,
    ),
    "sleeps_in_the_named_bed": (
        {},
        [*NIGHT, *BED, LIE_DOWN, {"get_up": "now"}, {"sleep": at(0, 0, -1, until="in_bed")}, sleeping(True)],
        None,
    ),
    "by_day": ({}, [*BED, {"sleep": "now", **BRIEFLY}], "at night"),
    "near_a_monster": (
        {},
        [*NIGHT, *BED, {"command": "/summon skeleton ~5 ~ ~"}, {"sleep": "now", **BRIEFLY}],
        "there are monsters nearby",
    ),
    "is_refused": (
        {},
        [
            *NIGHT,
            *BED,
            LIE_DOWN,
            {"get_up": "now"},
            {"command": "/protect"},
            REFUSED,
            {"expect": {"chat": "This area is protected."}},
        ],
        None,
    ),
    "a_monster_is_no_refusal": (
        {},
        [*NIGHT, *BED, LIE_DOWN, {"get_up": "now"}, {"command": "/summon skeleton ~5 ~ ~"}, REFUSED],
        "the game's own rule",
    ),
    "half_a_bed_is_no_refusal": (
        {},
        [*NIGHT, {"command": "/setblock ~2 ~ ~ red_bed"}, REFUSED],
        "half a bed",
    ),
    "is_not_refused": (
        {},
        [*NIGHT, *BED, LIE_DOWN, {"get_up": "now"}, REFUSED],
        "The server let the player sleep",
    ),
    "a_refusal_by_day_proves_nothing": ({}, [{"sleep": "now", "refused": True, **BRIEFLY}], "Nobody could"),
    "has_no_bed": ({}, [{"sleep": "now", **BRIEFLY}], "no bed in sight"),
    "names_no_bed": ({}, [{"sleep": at(1, -1, 0), **BRIEFLY}], "There is no bed at"),
    "has_no_room": (
        box("bedrock", (-4, 8), (0, 5), (-3, 3)) | box("air", (0, 1), (0, 1), 0),
        [*BED, {"sleep": "now", **BRIEFLY}],
        "no room to put the bed down",
    ),
    "is_up_already": ({}, [{"get_up": "now", **BRIEFLY}], "not in bed"),
}


@pytest.mark.parametrize("version", ["1.12.2", *further("1.20.1", "1.21.11")])
def test_sleeping(project, version):
    assert not wrong_verdicts(project, version, CASES)


def test_the_night_goes_on_while_another_player_is_awake(project):
    project.write(
        "test.yaml",
        """
        players: [sleeper, other]
        steps:
          - command: /time set night
          - command: /give @s red_bed
          - sleep: now
            timeout: 1s
        teardown:
          - expect: {player: {sleeping: false}, world: {time_of_day: 13000}}
        """,
    )
    result = project.blackbox("run", "test.yaml", "--server", "demo")
    result.expect(1, "The night did not end", "Are other players awake?")
    [attempt] = result.scenarios[0]["attempts"]
    assert len(attempt["failures"]) == 1


def test_a_second_player_puts_down_its_own_bed(project):
    project.write(
        "test.yaml",
        """
        players: [first, second]
        steps:
          - command: /time set night
          - command: /give @s red_bed
          - {as: second, command: /give @s blue_bed}
          - sleep: {until: in_bed}
          - {as: second, expect: {entity: {name: "${players.first}", near: {x: 0.5, y: 64.6, z: -1.5}}}}
          - {as: second, sleep: {until: in_bed}}
          - {as: second, expect: {player: {sleeping: true}, inventory: empty}}
        """,
    )
    project.blackbox("run", "test.yaml", "--server", "demo").expect(0)
