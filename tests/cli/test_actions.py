import json

import pytest

from blackbox.client import catalogue
from tests.double import Mod, Relay
from tests.project import unused_port


def test_the_list_has_every_action_and_a_client_narrows_it(project):
    project.blackbox("actions").expect(0, "\nquery\n", *(f"  {name} " for name in catalogue.actions()))
    old = project.blackbox("actions", "--client", "forge-1.12.2").expect(0, "114 actions on forge-1.12.2")
    assert "pick_entity" not in old.output


def test_one_action_is_explained(project):
    project.blackbox("actions", "craft_recipe").expect(
        0, "recipeIndex (integer, required)", "neoforge-1.21.1: always fails", "1.12.2: ignores recipeIndex"
    )
    project.blackbox("actions", "pong", "--client", "forge-1.12.2").expect(0, "does not work on forge-1.12.2")


def test_misspellings_get_a_suggestion(project):
    project.blackbox("actions", "clik_slot").expect(2, "Did you mean 'click_slot'?")
    project.blackbox("actions", "--client", "forge-1.12").expect(2, "Did you mean 'forge-1.12.2'?")


def execute(project, mod, *arguments):
    return project.blackbox("exec", *arguments, "--endpoint", mod.url)


def test_exec_prints_the_reply(project, mod):
    reply = json.loads(execute(project, mod, "query_player_state").expect(0).output)
    assert (reply["status"], reply["data"]["y"]) == ("success", 64)


@pytest.mark.parametrize(
    ("arguments", "params"),
    [
        (["set_carried_item", "slot=3"], {"slot": 3}),
        (["chat_message", "message=1.20"], {"message": "1.20"}),
        (["chat_message", "message=[你好] a=${b}"], {"message": "[你好] a=${b}"}),
        (
            ["player_look", "yaw=-1.5", "pitch=0", "onGround=false"],
            {"yaw": -1.5, "pitch": 0, "onGround": False},
        ),
        (
            ["update_sign", "x=1", "y=2", "z=-3", 'lines=["a", 7]'],
            {"x": 1, "y": 2, "z": -3, "lines": ["a", "7"]},
        ),
        (["jump", "--custom", "a=1", "b=NaN", 'c={"d": true}'], {"a": 1, "b": "NaN", "c": {"d": True}}),
    ],
)
def test_exec_sends_the_catalogues_types_once(project, mod, arguments, params):
    execute(project, mod, *arguments).expect(0)
    assert mod.sent(arguments[0]) == [params]


@pytest.mark.parametrize(
    ("arguments", "texts"),
    [
        (["jmup"], ["Did you mean 'jump'?", "--custom"]),
        (["player_look", "yaw=left", "ptich=0"], ["'yaw'", "Did you mean 'pitch'?"]),
        (["set_carried_item"], ["slot"]),
        (["set_carried_item", "3"], ["NAME=VALUE"]),
        (["set_carried_item", "slot=1", "slot=2"], ["twice"]),
        (["key_press"], ["needs one of", "NAME=VALUE"]),
        (["update_sign", "lines=[a,b]"], ["JSON"]),
        (["batch", 'actions=[{"action": "jmup"}]'], ["Did you mean 'jump'?"]),
    ],
)
def test_exec_refuses_before_sending(project, mod, arguments, texts):
    execute(project, mod, *arguments).expect(2, *texts)
    assert mod.requests == []


def test_a_failure_is_exit_1_and_no_client_is_exit_3(project, mod):
    reply = json.loads(execute(project, mod, "my_own", "--custom").expect(1).output)
    assert (reply["status"], reply["message"]) == ("failure", "Unknown action: my_own")
    project.blackbox("exec", "jump", "--endpoint", f"127.0.0.1:{unused_port()}").expect(
        3, "No client answers"
    )


def test_a_self_test_with_failed_cases_fails(project, mod):
    with Relay(mod) as relay:
        execute(project, relay, "run_test", "player=Steve").expect(0)
        relay.test_results = {"jump": "failed"}
        execute(project, relay, "run_test", "player=Steve").expect(1, "did not pass")


def test_joining_may_outlast_the_mods_timeout(project, server):
    def gives_up(request, run):
        run()
        return {"id": request["id"], "status": "failure", "message": "Timeout after 10000ms"}

    with Mod(server, in_world=False) as mod:
        mod.override("connect_to_server", gives_up)
        execute(project, mod, "connect_to_server", "ip=double.invalid").expect(0, "Done, after")
        assert len(mod.sent("connect_to_server")) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_reply_is_json_in_any_code_page(project, server, encoding):
    with Mod(server) as mod:
        mod.player.tell("你好 😀 \x9b")
        process = project.start(
            "exec", "query_chat_history", "--endpoint", mod.url, env={"PYTHONIOENCODING": encoding}
        )
        reply = json.loads(project.finish(process, encoding=encoding).expect(0).output)
    assert reply["data"]["messages"][-1]["plain"] == "你好 😀 \x9b"
