"""Conversations are kept by name. Those under stored/ must open in every later release: never edit them."""

import json
import shutil
from pathlib import Path

import pytest

from tests.agent.scripted import act

STORED = Path(__file__).with_name("stored")


@pytest.fixture
def stored(tmp_path):
    shutil.copytree(STORED, tmp_path / "data")
    [path] = (tmp_path / "data/conversations").iterdir()
    return path


def test_one_is_stored_resumed_listed_and_deleted(agent, project, model, tmp_path):
    name = "../Mine: 矿"
    agent(act({"wait": "0s"}, thought="Remember the ravine."), flags=["--conversation", name]).expect(1)
    agent(flags=["--conversation", name]).expect(1)
    assert "Remember the ravine." in json.dumps(model.requests[-1])
    agent(flags=["--conversation", "other"]).expect(1)
    assert "Remember the ravine." not in json.dumps(model.requests[-1])
    project.blackbox("agent", "--list-conversations").expect(0, f"{name}  5 turns", "other  2 turns")
    project.blackbox("agent", "--delete-conversation", "othr").expect(2, "Did you mean 'other'?")
    for each in (name, "other"):
        project.blackbox("agent", "--delete-conversation", each).expect(0, "Deleted")
    project.blackbox("agent", "--list-conversations").expect(0, "No conversations")


def test_without_a_name_nothing_is_stored(agent, tmp_path):
    agent().expect(1)
    assert not (tmp_path / "data").exists()


def test_one_of_format_1_opens(agent, project, model, stored):
    project.blackbox("agent", "--list-conversations").expect(0, "商店  4 turns")
    agent(flags=["--conversation", "商店"]).expect(1, "Blocked")
    messages = model.requests[0]["messages"]
    assert [message["role"] for message in messages[1:]] == ["user", *["assistant", "tool"] * 3, "user"]
    assert messages[1]["content"] == "New goal: 买一颗钻石" and "/shop" in json.dumps(messages[2])


def test_damaged_lines_are_passed_over(agent, project, stored):
    with stored.open("ab") as file:
        file.write(b'\n[1, 2]\n\xff\n[{"role": "user", "cont')
    agent(flags=["--conversation", "商店"]).expect(1, "Blocked")
    project.blackbox("agent", "--list-conversations").expect(0, "商店  6 turns")


def test_one_of_a_newer_format_is_left_alone(agent, stored):
    stored.write_bytes(b'{"format": 99}')
    agent(flags=["--conversation", "商店"]).expect(2, "from a newer blackbox")
    assert stored.read_bytes() == b'{"format": 99}'
