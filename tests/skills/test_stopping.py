"""A headless player whose step is stopped does nothing more."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from blackbox.errors import Interrupted
from blackbox.game.model import Point
from blackbox.runner.project import Project
from blackbox.scenario.config import TargetFlags
from blackbox.scenario.loader import LoadOptions
from blackbox.steps import stopping
from tests.agent.scripted import until

pytestmark = pytest.mark.node

OBSIDIAN = Point(-2, 64, 0)


def test_a_stop_ends_a_dig_a_smelt_and_a_walk(project, monkeypatch):
    monkeypatch.setattr(stopping, "TIDYING_SECONDS", 60)

    def passes(*steps):
        assert not live.play(list(steps))[-1].failure

    def stop(step, once):
        with ThreadPoolExecutor(1) as threads:
            playing = threads.submit(live.play, [step])
            until(lambda: playing.done() or once())
            live.stop.set()
            assert isinstance(playing.exception(), Interrupted), playing.result()
        live.stop.clear()

    options = LoadOptions(target=TargetFlags(server="demo"))
    with Project(options) as engine, engine.live() as live:
        player = live.player
        commands = ["/setblock -2 64 0 obsidian", "/setblock 0 64 2 furnace", "/give @s coal 8"]
        passes(
            {"command": "/sandbox"},
            {"expect": {"chat": "You are in a new sandbox."}, "timeout": "60s"},
            *({"command": command} for command in (*commands, "/give @s iron_ore 64")),
            {"expect": {"inventory": {"item": "iron_ore"}}, "timeout": "60s"},
        )

        stop({"dig": OBSIDIAN._asdict()}, once=lambda: player.is_digging(OBSIDIAN))
        assert not player.is_digging(OBSIDIAN)

        stop({"smelt": {"item": "iron_ore", "count": 64}, "timeout": "60s"}, once=lambda: live.progress)
        assert player.menu() is None
        passes({"expect": {"inventory": {"item": "iron_ore", "count": {"gt": 0}}}, "timeout": "60s"})

        start = player.position()
        far = {"walk_to": {"x": 0, "y": 64, "z": -30}, "timeout": "60s"}
        stop(far, once=lambda: player.position().distance(start) > 1)
        here = {**player.position()._asdict(), "radius": 1}
        passes({"expect": {"player": {"near": here}}, "for": "1s"})
