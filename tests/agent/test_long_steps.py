"""What the agent, the companion, the page and MCP show of a step of many minutes, and how they end it."""

from functools import partial

import pytest

from tests.agent.game_chat import OWNED
from tests.agent.scripted import act, until, words
from tests.agent.test_mcp import mcp  # noqa: F401
from tests.agent.window import agent_tab, configure

pytestmark = pytest.mark.slow

FOLLOW = {"follow": "Alex", "for": "9m"}


@pytest.fixture(autouse=True)
def alex(server):
    server.join("Alex").teleport(2.5, 64, 0.5)


def test_the_companion_tells_its_progress_and_stops(accompany, model):
    def scene(chat):
        model.will(act(FOLLOW), words("Here."))
        model.will_beside(words("Nearly."))
        chat.ask("!bot come")
        until(lambda: "1 (running): come (2 blocks away, " in chat.ask("!bot 进度"))
        assert [chat.ask("!bot how far are you?"), chat.next_line()] == ["Task 2 noted.", "Nearly."]
        assert '"its_progress": "2 blocks away' in model.side_requests[0]["messages"][-1]["content"]
        assert chat.ask("停") == "Stopped."
        chat.ask("!bot are you there?")
        assert chat.next_line() == "Here."

    accompany(scene, *OWNED, "--allow-control")


def test_the_page_shows_the_progress_and_a_pause_ends_the_step(project, model, steve):
    configure(project, steve, base_url=model.url, model="scripted")
    model.will(act(FOLLOW), words("Here."))
    with agent_tab() as tab:
        tab.post("agent/add", text="come")
        tab.wait_for("agent-state", "follow: 2 blocks away")
        tab.post("agent/pause", number=1)
        tab.wait_for("agent-state", lambda html: "Paused" in html and "blocks away" not in html)


@pytest.mark.parametrize(("health", "mob", "told"), [(7, None, "hurt, so"), (17, "creeper", "mob is near")])
def test_the_agent_gives_up_a_step_when_it_is_hurt(accompany, model, steve, server, health, mob, told):
    def scene(chat):
        model.will(act(FOLLOW), words("Ouch."))
        chat.ask("!bot come")
        until(lambda: "blocks away" in chat.ask("!bot progress"))
        if mob:
            server.world.spawn(mob, (0.5, 64, 4.5))
        steve.player.health = float(health)
        assert chat.next_line() == "Ouch."

    accompany(scene, *OWNED, "--allow-control")
    assert told in model.told(1) and f"at {health} health, standing at 0, 64, 0" in model.told(1)


def test_mcp_notifies_of_progress_until_the_call_is_cancelled(mcp, project, steve):  # noqa: F811
    project.write("a.yaml", "steps: [{follow: Alex, for: 9m}]")
    with mcp("--endpoint", steve.url, "--allow-control") as tools:
        for tool, arguments in {
            "run_steps": {"steps": [FOLLOW]},
            "run_scenarios": {"paths": ["a.yaml"]},
        }.items():
            heard = []
            call = tools.start(tool, on_progress=partial(note, heard), **arguments)
            until(lambda heard=heard: heard[1:])
            call.cancel()
            assert heard[0][0] < heard[1][0] and heard[0][1].startswith("follow: 2 blocks away")
        assert "Interrupted" in tools.answer("read_trace")


async def note(heard, progress, _total, message):
    heard.append((progress, message))
