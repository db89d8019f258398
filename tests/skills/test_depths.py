"""The height at which a search digs, in worlds from before and after 1.18."""

from types import SimpleNamespace

import pytest

from blackbox.game.model import Point
from blackbox.steps.skills.depths import depth_of


def player_in_world_from(bottom):
    return SimpleNamespace(
        position=lambda: Point(0.5, 64, 0.5), block=lambda place: SimpleNamespace(is_air=place.y < bottom)
    )


@pytest.mark.parametrize(
    ("blocks", "old", "deep"),
    [
        (["diamond_ore", "deepslate_diamond_ore"], 12, -53),
        (["iron_ore", "deepslate_iron_ore"], 36, 36),
        (["lava"], 12, -53),
        (["deepslate"], None, -8),
        (["oak_log"], None, None),
    ],
)
def test_the_level_fits_the_world(blocks, old, deep):
    depths = [depth_of(player_in_world_from(bottom), blocks) for bottom in (0, -64)]
    assert [depth and depth.level for depth in depths] == [old, deep]
