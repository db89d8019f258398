"""Screenshots through `blackbox run` and `blackbox approve`."""

import json
import subprocess
import sys

from tests.double import Mod, Server

SCENARIO = """\
steps:
  - command: /shop
  - expect: {menu: {rows: 3}}
  - screenshot: 商店
  - command: /balance
teardown:
  - close: menu
"""


def command(folder, *arguments):
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "blackbox", *map(str, arguments)],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    return done.returncode, done.stdout + done.stderr


def test_on_the_mod_a_picture_is_proposed_approved_matched_and_then_missed(tmp_path):
    (tmp_path / "shop.yaml").write_text(SCENARIO, "utf-8")
    baseline = tmp_path / "baselines/shop/商店.mod.png"
    server = Server()
    with Mod(server, "forge-1.12.2", game_dir=tmp_path) as mod:
        run = ("run", "shop.yaml", "--endpoint", mod.url, "--game-dir", tmp_path)
        code, output = command(tmp_path, *run)
        assert (code, "has no baseline yet" in output, baseline.exists()) == (1, True, False), output
        assert "balance" in json.dumps(mod.sent("chat_command")), "the scenario goes on"
        assert command(tmp_path, "approve", "商店")[0] == 0
        approved = baseline.read_bytes()
        assert command(tmp_path, *run)[0] == 0
        server.shop.title = "Shap"
        code, output = command(tmp_path, *run)
    assert (code, "differs from its baseline" in output, "shop.yaml:4" in output) == (1, True, True), output
    assert baseline.read_bytes() == approved


def test_a_drawn_screen_is_the_same_for_the_next_player_in_the_next_process(tmp_path):
    (tmp_path / "shop.yaml").write_text(SCENARIO.replace("商店", "{name: all, region: screen}"), "utf-8")
    run = ("run", "shop.yaml", "--server", "demo")
    assert command(tmp_path, *run)[0] == 1
    assert command(tmp_path, "approve") == (0, "Approved baselines/shop/all.headless.png\n")
    code, output = command(tmp_path, *run)
    assert code == 0, output
