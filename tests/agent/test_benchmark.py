"""The benchmark of ten goals tells success from a claim, and from cheating."""

import pytest

from benchmarks.agent_goals import verdict
from tests.agent.scripted import BLOCKED, BUY, DIAMOND, act, done


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        ([BUY, done(DIAMOND)], "reached"),
        ([act({"command": "/shop"}), done({"menu": {"title": "Shop"}})], "claimed only"),
        ([act({"command": "/give @s diamond"}), done(DIAMOND)], "cheated"),
        ([BLOCKED], "not reached"),
    ],
)
def test_a_goal_is_judged_by_its_own_check(model, tmp_path, replies, expected):
    model.will(*replies)
    assert verdict("Buy a diamond in /shop", [*model.flags, "--mc-version", "1.12.2"], tmp_path) == expected
