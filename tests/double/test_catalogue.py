"""The catalogue states the facts of the protocol reference, and the double serves all of it."""

import re

import pytest

from tests.double import LOADERS, Mod, Relay, Server
from tests.double.mod.params import CATALOGUE

SAMPLES = {"integer": 1, "number": 1.5, "string": "a", "boolean": False, "array": []}


def facts(param):
    return {key: param.get(key) for key in ("type", "default", "enum", "ignored")} | {
        "required": bool(param.get("required"))
    }


def test_catalogue_has_the_facts_of_the_reference(protocol_file):
    reference = protocol_file("actions.json")
    assert list(CATALOGUE) == list(reference)
    for name, known in reference.items():
        ours = CATALOGUE[name]
        assert (ours["category"], ours["completes"]) == (known["category"], known["completes"]), name
        assert [client for client in ours["clients"] if client != "headless"] == known["loaders"], name
        assert ours.get("always_fails_on") == known.get("always_fails_on"), name
        assert list(ours["params"]) == list(known["params"]), name
        pairs = [(ours["params"], known["params"])]
        pairs += [(ours["overrides"][loader], o) for loader, o in known.get("loader_overrides", {}).items()]
        for our_params, known_params in pairs:
            for key, param in known_params.items():
                assert facts(our_params[key]) == facts(param), (name, key)
                if clamp := re.search(r"clamped to (-?[\d.]*\d)\.\.([\d.]*\d)", param.get("note", "")):
                    limits = our_params[key]["minimum"], our_params[key]["maximum"]
                    assert limits == (float(clamp[1]), float(clamp[2])), (name, key)
        if "data" in ours:
            assert set(known.get("data", ())) <= set(ours["data"]), name


def test_everything_is_described():
    for name, entry in CATALOGUE.items():
        assert all(part["description"].endswith(".") for part in (entry, *entry["params"].values())), name


def valid_params(entry, loader):
    specs = entry["params"] | entry.get("overrides", {}).get(loader, {})
    needed = {name: spec for name, spec in specs.items() if spec.get("required") or name == "key"}
    return {name: spec.get("enum", [SAMPLES[spec["type"]]])[0] for name, spec in needed.items()}


@pytest.mark.parametrize("in_world", [True, False])
@pytest.mark.parametrize("loader", LOADERS)
def test_every_action_answers_as_its_loader_has_it(loader, in_world, tmp_path):
    for name, entry in CATALOGUE.items():
        with Mod(Server(tick=0.001), loader, game_dir=tmp_path, in_world=in_world) as mod:
            reply = mod.call(name, **valid_params(entry, loader))
            mod.server.step(3)
        message = reply.get("message", "")
        assert message.startswith("Unknown action") == (loader not in entry["clients"]), name
        assert ("not supported" in message) == (loader in entry.get("always_fails_on", ())), name
        assert not message.startswith(("Invalid params", "Timeout")), name
        if "data" in entry:
            assert set(reply.get("data", ())) <= set(entry["data"]), name


@pytest.mark.parametrize("loader", LOADERS)
def test_status_counts_the_registered_actions(start, loader):
    mod = start(loader, in_world=False)
    assert mod.status()["actions"] == (114 if loader == "forge-1.12.2" else 122)
    assert mod.status()["ready"] == loader.endswith(("1.21.1", "1.20.1"))
    assert "status" not in Relay(mod).status()
