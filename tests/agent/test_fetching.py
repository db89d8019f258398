"""A player asks the companion for iron on the demo server, and the model follows the prompt's steps."""

from tests.agent.scripted import act, done
from tests.node.harness import DEMO, running

ASKING = """
setup:
  - command: /tp 0.5 64 6.5
  - command: /tp Helper 0.5 64 0.5
  - command: /setblock 2 64 0 iron_ore
  - command: /setblock -2 64 0 furnace
  - command: /give Helper stone_pickaxe
  - command: /give Helper coal
  - expect: {chat: {contains: "[coal] to Helper"}, inventory: {item: iron_ingot, count: 0}}
steps:
  - say: "!bot get me iron"
  - expect: {chat: {contains: Task 1 done}, inventory: {item: iron_ingot, count: 1}}
    timeout: 100s
"""


def test_the_asker_gets_the_iron(project, model):
    def hand_over(_request):
        [asker] = model.observation()["players"]
        place = {axis: asker[axis] for axis in "xyz"}
        model.will(done({"entity": {"name": asker["name"], "radius": 4}, "inventory": gone}))
        beside = {**place, "z": place["z"] - 2, "dig": True}
        return act({"walk_to": beside}, {"hold": "iron_ingot"}, {"look_at": place}, {"drop": "stack"})

    gone = {"item": "iron_ingot", "count": 0}
    model.will(act({"obtain": "iron_ingot"}), hand_over)
    with running(DEMO, "--mc-version=1.12.2", "--port=0") as server:
        target = ["--server", f"127.0.0.1:{server.ready['port']}", "--mc-version", "1.12.2"]
        listening = ["--listen", "!bot", "--anyone", "--username", "Helper", "--allow-control"]
        with project.start("agent", *model.flags, *target, *listening) as companion:
            try:
                assert any(b"is listening" in line for line in companion.stdout)
                project.play(ASKING, flags=target).expect(0)
            finally:
                companion.terminate()
    assert "`obtain` it" in model.requests[0]["messages"][0]["content"]
