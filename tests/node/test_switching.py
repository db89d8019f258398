"""A proxy moves the player to another server, which must not inherit what the last one showed."""

import pytest

from tests.node.harness import until


def show_a_sidebar_and_a_menu(puppet):
    objective = {"name": "s", "action": 0, "type": "integer" if puppet.legacy else 0}
    puppet.send("scoreboard_objective", {**objective, "displayText": puppet.label("Lobby")})
    puppet.send("scoreboard_display_objective", {"position": 1, "name": "s"})
    kind = "minecraft:chest" if puppet.legacy else 0
    title = puppet.text({"text": "Servers"})
    puppet.send("open_window", {"windowId": 3, "inventoryType": kind, "windowTitle": title, "slotCount": 9})
    assert puppet.player.do("query_scoreboard")["sidebar"]["displayName"] == "Lobby"
    assert puppet.player.do("query_screen_state")["title"] == "Servers"


def test_a_second_login_packet(puppet, player):
    show_a_sidebar_and_a_menu(puppet)
    puppet.send("relogin", None)
    assert "sidebar" not in player.do("query_scoreboard")
    assert not player.do("query_screen_state")["open"]
    until(lambda: player.do("query_block_state", x=0, y=63, z=0)["blockId"].startswith("minecraft:grass"))


def test_a_return_to_the_configuration_state(puppet, player):
    if not puppet.modern:
        pytest.skip("that state came with 1.20.2")
    show_a_sidebar_and_a_menu(puppet)
    puppet.write("reconfigure", None)
    until(lambda: "sidebar" not in player.do("query_scoreboard"))
    player.do("chat_message", message="on the other side")
    assert player.hears("on the other side")
    assert not player.do("query_screen_state")["open"]
    puppet.send("update_health", {"health": 1, "food": 1, "foodSaturation": 1}, cut=2)
    assert len(player.do("query_decode_errors")["errors"]) == 1, "the new decoder is watched too"


def test_a_transfer_is_named(puppet, player):
    if not puppet.modern:
        pytest.skip("transfers came with 1.20.5")
    puppet.write("transfer", {"host": "localhost", "port": 1})
    assert player.disconnection()["reason"] == "Transferred to localhost:1"
