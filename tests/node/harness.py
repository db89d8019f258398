"""Starts the Node processes and talks to them over HTTP, with none of blackbox's Python in between."""

import itertools
import json
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

NODE_DIR = Path(__file__).parents[2] / "blackbox" / "node"
CLIENT = NODE_DIR / "client" / "main.js"
DEMO = NODE_DIR / "demo" / "main.js"
PUPPET = Path(__file__).with_name("puppet_server.js")
VERSIONS = ["1.12.2", "1.20.1", "1.21.1", "1.21.11"]
PATIENCE = 60

_numbers = itertools.count(1)


def until(look):
    """The first truthy result of look()."""
    deadline = time.monotonic() + PATIENCE
    while not (seen := look()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)
    return seen


@contextmanager
def running(script, *args):
    """A process that is ready, with the content of its ready file as `.ready` and its output in `.log`."""
    with TemporaryDirectory() as folder:
        ready, log = Path(folder, "ready.json"), Path(folder, "log")
        command = ["node", script, "--ready-file", ready, *args]
        with log.open("wb") as out, subprocess.Popen(command, stdin=subprocess.PIPE, stdout=out) as process:
            try:
                until(lambda: ready.exists() or process.poll() is not None)
                process.ready, process.log = json.loads(ready.read_text("utf-8")), log
                yield process
            finally:
                process.kill()


class Player:
    def __init__(self, api, username=None, **options):
        self.api = api
        self.name = username or f"Tester{next(_numbers)}"
        self.path = "/players/" + api.post("/players", json={"username": self.name, **options}).json()["id"]

    def send(self, action, /, **params):
        response = self.api.post(f"{self.path}/execute", json={"id": "1", "action": action, "params": params})
        assert response.status_code == 200
        return response.json()

    def do(self, action, /, **params):
        reply = self.send(action, **params)
        assert reply["status"] == "success", reply
        return reply.get("data")

    def failure(self, action, /, **params):
        reply = self.send(action, **params)
        assert reply["status"] == "failure", reply
        return reply["message"]

    def status(self):
        return self.api.get(f"{self.path}/status").json()

    def join(self, server):
        self.do("connect_to_server", ip="127.0.0.1", port=server.ready["port"])
        return self

    def lines(self, text=""):
        return self.do("query_chat_history", count=100, filter=text)["messages"]

    def hears(self, text):
        return until(lambda: self.lines(text))[-1]

    def slot(self, index):
        return self.do("query_container_slots", slots=[index])["slots"][str(index)]

    def cursor(self):
        return self.do("query_container_state")["carriedItem"]

    def scores(self):
        return sorted(self.do("query_scoreboard")["sidebar"]["scores"], key=lambda score: -score["value"])

    def sidebar(self, key="displayText"):
        return [score[key] for score in self.scores()]

    def click(self, slot, button=0, mode=0):
        window = self.do("query_container_state")
        ids = {key: window[key] for key in ("windowId", "stateId")}
        self.do("click_slot", **ids, slot=slot, button=button, mode=mode)

    def settle(self):
        """Wait until the server has answered everything sent so far: two echoes are a whole tick apart."""
        for _ in range(2):
            token = f"echo {next(_numbers)}."
            self.do("chat_message", message=token)
            self.hears(token)

    def disconnection(self):
        until(lambda: self.do("query_screen_state")["screenType"] == "disconnected")
        return self.do("query_screen_state")


class Puppet:
    """Sends a player packets as a real server's plugins would."""

    def __init__(self, server, version, player):
        self.server, self.version, self.player = server, version, player
        self.legacy = version == "1.12.2"
        self.modern = version.startswith("1.21")

    def send(self, name, packet, cut=0):
        """Returns once the player has received it."""
        token = f"sent {next(_numbers)}."
        self.write(name, packet, cut)
        self.write("say", token)
        self.player.hears(token)

    def write(self, name, packet, cut=0):
        line = json.dumps({"to": self.player.name, "name": name, "packet": packet, "cut": cut})
        self.server.stdin.write(line.encode() + b"\n")
        self.server.stdin.flush()

    def received(self, name):
        """The packets of that name that the server has had from the player."""
        self.player.settle()
        lines = self.server.log.read_text("utf-8").split("\n")[:-1]
        records = [json.loads(line) for line in lines if line.startswith('{"from"')]
        return [r["packet"] for r in records if (r["from"], r["name"]) == (self.player.name, name)]

    def text(self, component):
        return nbt(component) if self.modern else json.dumps(component)

    def label(self, text):
        return text if self.legacy else self.text({"text": text})

    def item(self, name, count=1, *, damage=0, tag=None, components=None):
        number = {"$item": name}
        parts = [{"type": kind, "data": data} for kind, data in (components or {}).items()]
        return {
            **{
                "present": True,
                "itemId": number,
                "blockId": number,
                "itemCount": count,
                "itemDamage": damage,
            },
            **({"nbtData": {**nbt(tag), "name": ""}} if tag else {}),
            **{"addedComponentCount": len(parts), "removedComponentCount": 0},
            **{"components": parts, "removeComponents": []},
        }

    def set_slot(self, slot, item, window=0):
        self.send("set_slot", {"windowId": window, "stateId": 7, "slot": slot, "item": item})


def nbt(value):
    if isinstance(value, dict):
        return {"type": "compound", "value": {key: nbt(inner) for key, inner in value.items()}}
    if isinstance(value, list):
        tags = [nbt(member) for member in value]
        return {"type": "list", "value": {"type": tags[0]["type"], "value": [tag["value"] for tag in tags]}}
    kind = {bool: "byte", int: "short", str: "string"}[type(value)]
    return {"type": kind, "value": value if kind == "string" else int(value)}
