"""`blackbox mcp`, through the SDK's own client."""

import base64
import io
import json
import os
import sys
from contextlib import contextmanager
from functools import partial

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from PIL import Image

from tests.agent.scripted import until
from tests.double import Mod
from tests.project import target_flags, unused_port

SHOP = """
steps:
  - command: /shop
  - click: {item: diamond}
  - expect: {inventory: {item: diamond, count: %d}}
    timeout: 2s
"""


class Tools:
    def __init__(self, portal, client):
        self._portal = portal
        self._client = client
        self.instructions = client.instructions
        self.names = [tool.name for tool in portal.call(client.list_tools).tools]

    def call(self, name, /, **arguments):
        return self._portal.call(self._client.call_tool, name, arguments)

    def start(self, name, /, on_progress=None, **arguments):
        call_tool = partial(self._client.call_tool, progress_callback=on_progress)
        return self._portal.start_task_soon(call_tool, name, arguments)

    def read(self, uri):
        return self._portal.call(self._client.read_resource, uri).contents[0].text

    def answer(self, name, /, **arguments):
        result = self.call(name, **arguments)
        assert not result.is_error, result
        return result.content[0].text

    def error(self, name, /, **arguments):
        result = self.call(name, **arguments)
        assert result.is_error, result
        return result.content[0].text


@pytest.fixture
def mcp(project):
    @contextmanager
    def connect(*flags):
        arguments = ["-m", "blackbox", "mcp", *map(str, flags)]
        command = StdioServerParameters(
            command=sys.executable, args=arguments, cwd=project.folder, env=dict(os.environ)
        )
        with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(command)) as client:
            yield Tools(portal, client)

    return connect


@pytest.mark.node
def test_a_coding_agent_plays_writes_and_runs_a_scenario(mcp, project):
    with mcp("--server", "demo", "--allow-control", "--allow-files") as tools:
        assert "`reference`" in tools.instructions and "- click" in tools.answer("reference")
        assert tools.read("blackbox://reference/scenario") == tools.answer("reference", topic="scenario")
        assert tools.read("blackbox://examples/demo/pay") == tools.answer("examples", name="demo/pay")
        assert "1. command: /shop: ok" in tools.answer(
            "run_steps", steps=[{"command": "/shop"}, {"hover": 11}]
        )
        assert json.loads(tools.answer("observe"))["menu"]["title"] == "Shop"
        [picture] = tools.call("screenshot").content
        assert len(Image.open(io.BytesIO(base64.b64decode(picture.data))).getcolors(2**24)) > 2
        assert "FAILED" in tools.error("run_steps", steps=[{"click": {"item": "dirt"}, "timeout": "0s"}])

        tools.answer("write_file", path="tests/a.yaml", text="steps: [clik: 1]")
        assert "Did you mean 'click'?" in tools.error("validate_scenarios", paths=["tests"])
        tools.answer("write_file", path="tests/a.yaml", text=SHOP % 1)
        tools.answer("write_file", path="tests/b.yaml", text=SHOP % 2)
        assert tools.answer("validate_scenarios", paths=["tests"]) == "2 valid."
        report = tools.error("run_scenarios", paths=["tests"])
        assert "1 passed" in report and "1 failed" in report and "The inventory check does not hold" in report
        assert (project.folder / "reports/junit.xml").exists()
        assert "+ Inventory slot 0: 1 x diamond" in tools.answer("read_trace", scenario="tests/b.yaml")
        assert "has no trace" in tools.error("read_trace", scenario="tests/a.yaml")


@pytest.mark.node
def test_two_players_race_and_the_yaml_passes_and_a_hunt_finds_a_bug(mcp, project):
    project.write("blackbox.yaml", "{server: {address: demo, faults: [coloured-chat-kick]}, strict: true}")
    race = [
        {"command": "/sandbox"},
        {"expect": {"chat": "You are in a new sandbox."}},
        {"as": "bob", "command": "/sandbox ${players.player}"},
        {"as": "bob", "expect": {"chat": {"contains": "in the sandbox of"}}},
        *({"as": role, "command": "/market"} for role in ("player", "bob")),
        {"together": [{"click": "emerald"}, {"as": "bob", "click": "emerald"}]},
        {"expect": {"inventory": {"item": "emerald", "count": 1, "of": ["player", "bob"]}}},
    ]
    with mcp("--allow-control", "--allow-console") as tools:
        told, scenario = (part.text for part in tools.call("run_steps", steps=race, as_yaml=True).content)
        assert "Changed for bob:" in told and told.count("+ Inventory slot 0: 1 x emerald") == 1
        found = tools.error("hunt", commands=["/emotes"], seconds=600, seed=1, max_findings=1)
        assert 'FAIL Nobody is kicked in "Say something"' in found and "Saved as reports/hunt/found/" in found
        assert "- Left the world" in tools.answer("read_trace", scenario="#1", of_hunt=True)
        assert "Ran 1 command" in tools.answer("read_trace", of_hunt=True)
        assert "because `balance` was not given" in found
    project.write("race.yaml", scenario)
    project.blackbox("run", "race.yaml").expect(0, "1 passed")


def test_without_switches_it_only_looks_and_talks(mcp, project, steve, monkeypatch):
    monkeypatch.setenv("SECRET", "hunter2")
    project.write("blackbox.yaml", "vars: {greeting: hello, password: '${env.SECRET}'}")
    project.write("_op.yaml", "steps: [command: /op Steve]")
    project.write("../outside.yaml", "steps: [hunter2]")
    project.write("look.yaml", "steps: [expect: {player: {health: 20}}]")
    refusals = {
        "steps: [command: /op Steve]": "--allow-control",
        "steps: [include: _op.yaml]": "--allow-control",
        "{steps: [wait: 0s], teardown: [command: /op Steve]}": "--allow-control",
        "{vars: {a: hello}, steps: [say: '${a}']}": "--allow-control",
        "{vars: {a: jump}, steps: [action: '${a}']}": "may never",
        "{username: Admin, steps: [wait: 0s]}": "--allow-control",
        "steps: [console: op Steve]": "--allow-console",
        "steps: [expect: {log: {contains: a}}]": "--allow-console",
        "steps: [run: [echo]]": "--allow-shell",
        "steps: [expect: {chat: '${env.SECRET}'}]": "--allow-shell",
        'steps: [expect: {chat: "${\\tenv.SECRET}"}]': "--allow-shell",
        "{vars: {greeting: '${env.SECRET}'}, steps: [expect: {chat: '${greeting}'}]}": "--allow-shell",
        "{username: '${env.SECRET}', steps: [wait: 0s]}": "--allow-shell",
        "steps: [include: ../outside.yaml]": "outside the workspace",
    }
    steve.player.tell("Your password is hunter2")
    with mcp(*target_flags(steve)) as tools:
        assert tools.names == [
            *("observe", "run_steps", "screenshot", "validate_scenarios", "run_scenarios"),
            *("read_trace", "reference", "examples", "hunt"),
        ]
        assert "--allow-control and --allow-console" in tools.error("hunt")
        assert "--allow-control" in tools.error("run_steps", steps=[{"command": "/op Steve"}])
        assert "outside the workspace" in tools.error("validate_scenarios", paths=["../outside.yaml"])
        for scenario, refusal in refusals.items():
            project.write("a.yaml", scenario)
            told = tools.error("run_scenarios", paths=["a.yaml"])
            assert refusal in told and "hunter2" not in told, scenario
        assert "1 passed" in tools.answer("run_scenarios", paths=["look.yaml"])
        assert "Your password is ***" in tools.answer("observe")
        assert tools.call("screenshot").content[0].mime_type == "image/png"
    assert not steve.sent("chat_command") and not steve.sent("chat_message")


def test_a_lost_client_is_an_error_and_the_server_goes_on(mcp, project):
    project.write("slow.yaml", "{timeout: 5m, steps: [run: [echo]]}")
    with mcp("--endpoint", f"http://127.0.0.1:{unused_port()}", "--allow-shell") as tools:
        assert "No client answers" in tools.error("observe")
        assert "at most 30s" in tools.error("run_scenarios", paths=["slow.yaml"])


def test_without_the_sdk_it_says_what_to_install(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    project.blackbox("mcp").expect(2, ".[mcp]")


@pytest.mark.parametrize("flags", [[], ["--allow-console"]])
def test_the_output_of_a_server_that_cannot_start_needs_the_console(mcp, project, steve, flags):
    start = [sys.executable, "-c", "print('password: hunter2')"]
    server = {"address": f"127.0.0.1:{unused_port()}", "start": start}
    project.write("blackbox.yaml", json.dumps({"server": server, "clients": [{"endpoint": steve.url}]}))
    project.write("a.yaml", "steps: [expect: {menu: closed}]")
    with mcp(*flags) as tools:
        for answer in (tools.error("observe"), tools.error("run_scenarios", paths=["a.yaml"])):
            assert "ended while it was starting" in answer
            assert ("hunter2" in answer) == bool(flags)


def test_the_configs_steps_need_their_switches_and_are_not_quoted(mcp, project, server, monkeypatch):
    monkeypatch.setenv("PIN", "73914682")
    project.write("a.yaml", "steps: [expect: {menu: closed}]")
    with Mod(server) as mod, mcp(*target_flags(mod), "--allow-control") as tools:
        for step, told in (
            ("console: password hunter2", "It needs --allow-console"),
            ("command: '/me ${env.PIN}'", None),
            ("expect: {chat: hunter2}, timeout: 0s", "The chat check does not hold"),
        ):
            project.write("blackbox.yaml", f"setup: [{{{step}}}]")
            answer = (tools.error if told else tools.answer)("run_scenarios", paths=["a.yaml"])
            assert (told or "1 passed") in answer and "hunter2" not in answer
        assert len(mod.sent("chat_command")) == 1


def test_a_cancelled_call_plays_no_further_step(mcp, project, steve):
    def cancel_after(item, tool, **arguments):
        call = tools.start(tool, **arguments)
        until(lambda: item in str(steve.player.inventory))
        call.cancel()

    def buying(item):
        waiting = {"expect": {"chat": "never said"}, "timeout": "50s"}
        return [{"command": "/shop"}, {"click": item}, waiting, {"say": "too late"}]

    project.write("a.yaml", json.dumps({"steps": buying("bread")}))
    with mcp("--endpoint", steve.url, "--allow-control") as tools:
        cancel_after("diamond", "run_steps", steps=buying("diamond"))
        assert "would forget" in tools.error("run_steps", steps=[], as_yaml=True, start_over=True)
        text = tools.answer("run_steps", steps=[], as_yaml=True)
        assert "- command: /shop" in text and "click: diamond" in text and "never said" not in text
        assert "# Warning: This scenario checks nothing" in text
        assert "ok" in tools.answer("run_steps", steps=[{"close": "menu"}, {"wait": "1ms"}])
        cancel_after("bread", "run_scenarios", paths=["a.yaml"])
        assert "Interrupted" in tools.answer("read_trace")
