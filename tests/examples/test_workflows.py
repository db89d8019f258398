"""scenarios/workflows passes with correct plugins, and each scenario fails on the bug that it is about."""

import pytest

one_dialect = pytest.mark.parametrize("examples", ["forge-1.12.2"], indirect=True)

PLUGIN_BUGS = {
    "welcome is sent twice": ("connect", "expect"),
    "maintenance lets players in": ("refused_login", "join"),
    "wrong price in the tooltip": ("menu", "expect"),
    "purchase is free": ("menu", "expect"),
    "shift click is not cancelled": ("menu_buttons", "expect"),
    "title is garbled": ("chinese_menu", "expect"),
    "merchant ignores clicks": ("entity", "expect"),
    "purchase is confirmed twice": ("exactly_once", "expect"),
    "purchase is not saved": ("database", "run"),
    "item has no owner": ("item_data", "expect"),
    "wool loses its colour": ("version_gap", "expect"),
    "visitor may harvest": ("owner_and_visitor", "dig"),
    "market sells what is gone": ("race", "expect"),
    "switch never arrives": ("server_switch", "expect"),
    "leaving does not heal": ("wait_until", "expect"),
    "chat is mangled": ("chat_text", "expect"),
}
IDLE_ACTIONS = {
    "close_container": "close_container",
    "hundred_requests": "set_carried_item",
    "bad_requests": "no_such_action",
}


def failed_verbs(result):
    return {
        step["verb"]
        for scenario in result.scenarios
        for attempt in scenario["attempts"]
        for step in attempt["steps"]
        if step["phase"] == "steps" and step["outcome"] == "failed"
    }


def test_all_workflows_pass(examples):
    examples.install_plugins()
    examples.connect("Steve")
    examples.connect("Alex")
    result = examples.run_workflows("workflows").expect(0)
    not_run = [scenario["file"] for scenario in result.scenarios if scenario["outcome"] != "passed"]
    assert not_run == ([] if examples.loader == "forge-1.12.2" else ["workflows/version_gap.yaml"])


@one_dialect
@pytest.mark.parametrize("bug", PLUGIN_BUGS)
def test_a_workflow_finds_its_plugin_bug(examples, bug):
    name, verb = PLUGIN_BUGS[bug]
    examples.install_plugins(bug)
    examples.connect("Steve")
    examples.connect("Alex")
    timeout = "3s" if verb in ("dig", "run") else "700ms"
    result = examples.run_workflows(
        f"workflows/{name}.yaml", "-x", "--var", "patience=300ms", timeout=timeout
    ).expect(1)
    assert verb in failed_verbs(result), result


@one_dialect
@pytest.mark.parametrize("name", IDLE_ACTIONS)
def test_a_workflow_fails_when_the_mod_only_claims_success(examples, name):
    examples.connect().override(
        IDLE_ACTIONS[name], lambda request, _run: {"id": request["id"], "status": "success"}
    )
    result = examples.run(f"workflows/{name}.yaml", timeout="500ms").expect(1)
    assert failed_verbs(result), result


@one_dialect
def test_a_client_that_has_quit_is_an_error(examples):
    examples.connect().stop()
    examples.run("workflows/bad_requests.yaml").expect(3)
