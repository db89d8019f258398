"""One set of expectations for `POST /execute`, held against the headless client and the mod's double."""

import httpx
import pytest

from tests.double import Mod, Server
from tests.node.harness import DEMO, PATIENCE, Player, running, until

QUERIES = {
    "query_player_state": {},
    "query_world_state": {},
    "query_screen_state": {},
    "query_container_state": {},
    "query_container_slots": {},
    "query_held_item": {},
    "query_inventory_slot": {"slot": 0},
    "query_chat_history": {},
    "query_chat_style": {"match": "bought"},
    "query_scoreboard": {},
    "query_tab_list": {},
    "query_boss_bar": {},
    "query_active_effects": {},
    "query_nearby_entities": {},
    "query_block_state": {"x": 0, "y": 63, "z": 0},
    "query_slot_tooltip": {"slot": 11},
    "query_tooltip_state": {},
}
# It has no mouse and no SNBT, and a text component has whichever keys the server gave it.
LEFT_OUT = {"mouseX", "mouseY", "nbt", "tooltipJson"}


class ModPlayer(Player):
    def __init__(self, api):
        self.api, self.path, self.name = api, "", "Steve"

    def sidebar(self):
        """The mod sends `displayText` only for some lines; the text of the others is their `name`."""
        return [score.get("displayText", score["name"]) for score in self.scores()]


@pytest.fixture(scope="module")
def demo(version):
    with running(DEMO, "--mc-version", version) as process:
        yield process


@pytest.fixture
def headless(new_player, demo):
    return new_player().join(demo)


@pytest.fixture
def double():
    with (
        Mod(Server(tick=0.01), "neoforge-1.21.11") as mod,
        httpx.Client(base_url=mod.url, trust_env=False, timeout=PATIENCE) as api,
    ):
        yield ModPlayer(api)


@pytest.fixture(params=["headless", "double"])
def client(request, version):
    if request.param == "double" and version != "1.21.11":
        pytest.skip("the double is asked once")
    return request.getfixturevalue(request.param)


def buy_a_diamond(client):
    client.do("chat_command", command="shop")
    until(lambda: client.do("query_container_state").get("title") == "Shop" and not client.slot(11)["empty"])
    client.click(11)
    client.hears("You bought")
    until(lambda: not client.do("query_held_item")["empty"])


def differences(expected, seen, path):
    """Where `seen` lacks a key of `expected`, or holds another kind of value."""
    if isinstance(expected, dict) and isinstance(seen, dict):
        for key in expected.keys() - LEFT_OUT:
            yield from differences(expected[key], seen.get(key), f"{path}.{key}")
    elif isinstance(expected, list) and isinstance(seen, list):
        for first, other in zip(expected[-1:], seen[-1:], strict=False):
            yield from differences(first, other, f"{path}[]")
    elif type(expected) is not type(seen) and {type(expected), type(seen)} != {int, float}:
        yield f"{path}: {expected!r} on the mod, {seen!r} here"


def test_every_reply_has_all_the_keys_of_the_mods(headless, double):
    for client in (headless, double):
        buy_a_diamond(client)
    found = [
        difference
        for query, params in QUERIES.items()
        for difference in differences(double.do(query, **params), headless.do(query, **params), query)
    ]
    assert not found, "\n".join(found)


def test_the_envelope(client):
    request = {"id": "请求-7", "action": "query_player_state", "params": {}}
    reply = client.api.post(f"{client.path}/execute", json=request).json()
    assert (reply["id"], reply["status"], reply["data"]["health"]) == ("请求-7", "success", 20)
    assert client.status()["status"] == "running"


def test_failures_come_with_http_200(client):
    assert "no_such_action" in client.failure("no_such_action")
    assert "message" in client.failure("chat_message")
    reply = client.api.post(f"{client.path}/execute", content=b"{")
    assert (reply.status_code, reply.json()["id"], reply.json()["status"]) == (200, "", "failure")


def test_a_purchase(client):
    buy_a_diamond(client)
    held = client.do("query_held_item")
    assert (held["itemId"], held["count"]) == ("minecraft:diamond", 1)
    assert client.slot(11)["itemId"] == "minecraft:diamond" and client.cursor()["empty"]
    until(lambda: "Coins: 400" in client.sidebar())
    client.do("close_container", windowId=client.do("query_container_state")["windowId"])
    until(lambda: not client.do("query_screen_state")["open"])


def test_the_history_is_oldest_first_and_can_be_filtered(client):
    for word in ("one", "two", "three"):
        client.do("chat_message", message=f"count {word}")
    client.hears("three")
    lines = client.do("query_chat_history", count=2, filter="count ")["messages"]
    assert [line["plain"].split()[-1] for line in lines] == ["two", "three"]
    assert lines[0]["timestamp"] <= lines[1]["timestamp"]


def test_a_batch_says_success_whatever_its_actions_do(client):
    actions = [
        {"action": "no_such_action", "params": {}},
        {"action": "chat_message", "params": {"message": "after"}},
    ]
    client.do("batch", actions=actions)
    assert client.hears("after")


def test_outside_a_world(client):
    client.do("leave_world")
    until(lambda: client.send("query_player_state")["status"] == "failure")
    assert client.failure("query_player_state") == "Player not available"
    assert client.do("query_screen_state")["open"]
