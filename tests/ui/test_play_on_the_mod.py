"""The Play tab in this process, on the double, whose server tells what it has really received."""

import json
import re
import threading

import pytest

from blackbox.errors import InvalidInput
from blackbox.runner.project import Project
from blackbox.ui.app import App
from blackbox.ui.panel import Args
from blackbox.ui.play.panel import PlayPanel
from tests.double import Item, Mod, Text
from tests.node.harness import until

pytestmark = pytest.mark.slow


class Tab:
    def __init__(self, app, mod):
        self.app, self.mod, self.panel = app, mod, app.panel(PlayPanel)
        self.players, self.played = self.panel.players, []
        self.players.on_played(self.played.append)

    def post(self, handler, **args):
        return self.panel.handlers()[handler](Args({"role": "alice"} | args))

    def shows(self, region, text):
        return until(lambda: text in (html := self.app.updates.html(f"play-{region}")) and html)

    def seen(self, text):
        """The number of a view that has this text, which a click on that view sends."""
        return int(re.search(r'data-seen="(\d+)"', self.shows("view", text))[1])

    def finish(self):
        """Wait for all that is queued, and return the steps that the user's actions have led to."""
        self.players.play("alice", {"wait": "1ms"})
        return [each.written for each in self.played if each.origin == "page"]


@pytest.fixture
def tab(project, server, tmp_path, monkeypatch):
    monkeypatch.setenv("PIN", "hunter22")
    with Mod(server, "neoforge-1.21.11", game_dir=tmp_path / "game") as mod:
        config = {
            "clients": [{"endpoint": mod.url, "game_dir": str(mod.game_dir)}],
            "timeout": "60s",
            "settle": "30ms",
            "pace": {"clicks": "0ms", "commands": "0ms"},
            "setup": [{"command": "/me logs in with ${env.PIN}"}],
        }
        project.write("blackbox.yaml", json.dumps(config))
        with App(panels=[PlayPanel]) as app, app.updates.watched_by(lambda: None):
            made = Tab(app, mod)
            made.finish()
            yield made


def test_quick_clicks_arrive_in_order_and_none_lands_in_a_menu_that_the_user_has_not_seen(tab, server):
    clicks, player = [], tab.mod.player

    def open_page(number):
        items = {8: Item("arrow", name="Next"), 0: Item("paper", name=f"Entry {number}")}
        player.open_menu(f"Page {number}", items, on_click=lambda click: clicked(number, click))

    def clicked(number, click):
        if click.slot == 8:
            open_page(number + 1)
        clicks.append((number, click.slot, click.button, click.mode))

    def await_the_server(played):
        """The mod cannot tell when a click has been handled, and `settle` is short."""
        sent = sum("click" in each.written for each in tab.played)
        until(lambda: len(clicks) >= sent)
        title = f"Page {1 + sum(click[1] == 8 for click in clicks)}"
        until(lambda: title in str(tab.mod.call("query_container_state")))

    tab.players.on_played(await_the_server)

    server.later(0, lambda: open_page(1))
    seen = tab.seen("Entry 1")
    for key, button in [(0, "right"), (8, "left"), (8, "shift"), (0, "left"), (8, "key_2")]:
        tab.post("act", action="click", key=f"menu.{key}", button=button, seen=seen)
    assert tab.finish() == [
        {"click": {"item": "paper", "button": "right"}},
        {"click": {"name": "Next"}},
        {"click": {"name": "Next", "button": "shift"}},
        {"click": {"name": "Next", "button": "key_2"}},
    ]
    assert clicks == [(1, 0, 1, 0), (1, 8, 0, 0), (2, 8, 0, 1), (3, 8, 1, 2)]
    titles = [each.before.menu.title for each in tab.played if each.origin == "page"]
    assert titles == ["Page 1", "Page 1", "Page 2", "Page 3"]


def test_a_button_that_click_chat_would_not_take_is_played_as_its_command(tab, server):
    deleted = []
    server.on_command("delhome", lambda player, args: deleted.extend(args))
    for home in ("farm", "mine"):
        tab.mod.player.tell(f"{home} ", Text("[Delete]", click=f"/delhome {home}"))
    seen, last = tab.seen("/delhome mine"), len(tab.players.snapshot("alice").chat) - 1
    for line in (last - 1, last):
        tab.post("act", action="chat_button", line=line, index=0, seen=seen)
    assert tab.finish() == [{"command": "/delhome farm"}, {"click_chat": "[Delete]"}]
    assert until(lambda: deleted[1:] and deleted) == ["farm", "mine"]


def test_the_setup_is_played_and_secrets_stay_out_of_the_page(tab):
    assert "hunter22" not in tab.shows("view", "logs in with ***")
    for line in ("/me has swordfish", "/balance", "/me has swordfish"):
        tab.post("act", action="type", text=line)
    tab.finish()
    tab.shows("view", "has swordfish")
    assert tab.post("history") == ["/balance", "/me has swordfish"]
    tab.app.project.secrets.add("swordfish")
    tab.players.redraw()
    assert "swordfish" not in str(tab.app.updates.since(None)["regions"])
    assert tab.post("history") == ["/balance"]


def test_a_long_step_can_be_stopped_and_a_failed_one_says_why(tab):
    began = threading.Event()
    tab.players.on_playing(lambda role, origin: began.set())
    waiting = {"expect": {"chat": "never said"}, "timeout": "5m"}
    caller = threading.Thread(target=tab.players.play, args=("alice", waiting), kwargs={"origin": "page"})
    caller.start()
    assert began.wait(60)
    tab.post("act", action="type", text="/me is dropped")
    tab.shows("status", "1 waiting")
    tab.post("stop")
    caller.join()
    assert tab.finish() == [waiting]
    tab.shows("status", "The step was stopped")
    tab.post("act", action="block", verb="dig", x=40, y=63, z=0)
    tab.shows("status", "out of reach")
    tab.post("act", action="prompt", text=["no", "text"])
    tab.shows("status", "must be a text")
    tab.post("act", action="block", verb="look_at", x=3, y=63, z=0)
    assert tab.finish()[1:] == [{"look_at": {"x": 3, "y": 63, "z": 0}}]
    assert not tab.played[-2].failure


def test_a_skill_shows_its_progress(tab, server):
    server.join("Alex").teleport(2.5, 64, 0.5)
    step = {"follow": "Alex", "for": "9m"}
    caller = threading.Thread(target=tab.players.play, args=("alice", step), kwargs={"origin": "page"})
    caller.start()
    tab.shows("status", "2 blocks away")
    tab.post("stop")
    caller.join()
    tab.shows("status", "The step was stopped")


def test_frames_leave_no_files_and_the_map_fills(tab):
    frame = tab.panel.routes()["frame"]("1", Args())
    assert frame.body.startswith(b"\x89PNG")
    assert not list(tab.mod.game_dir.rglob("*frame*.png"))
    tab.shows("window", "play-frame")
    tab.shows("map", "grass_block (1, 63, 0)")


def test_the_client_is_released_to_a_run_whose_player_can_be_borrowed(tab):
    with pytest.raises(InvalidInput, match="Every game client is in use"):
        tab.post("add")
    with tab.players.released():
        assert tab.players.live("alice") is None
        with Project() as project, project.live() as live:
            tab.players.borrow({"buyer": live})
            assert tab.players.play("buyer", {"command": "/shop"}).is_borrowed
            tab.shows("view", 'data-role="buyer"')
            tab.players.give_back()
            assert not live.play([{"expect": {"menu": "open"}}])[0].failure
        tab.shows("view", "has left for the test")
    tab.finish()
    assert sum("logs in" in line["command"] for line in tab.mod.sent("chat_command")) == 2
