"""The line that says how far a step is, and where it is shown."""

import io
import json
import threading

import pytest

from blackbox import events
from blackbox.diagnostics import Position
from blackbox.registry import VERBS
from blackbox.report.progress_lines import LogPace, ProgressLines
from blackbox.report.terminal import Terminal
from blackbox.results import ScenarioResult, StepResult
from blackbox.scenario.schema import step_validator
from blackbox.scenario.values import format_duration
from blackbox.steps import progress
from blackbox.steps.progress import StepProgress
from tests.double import Item, Mod


@pytest.fixture
def steve(server):
    with Mod(server, "neoforge-1.21.11") as client:
        yield client


def test_a_subtask_adds_to_the_line_and_an_error_leaves_it():
    line = StepProgress()
    with line.within("iron_ingot: 4 of 9"):
        with line.within("mine iron_ore"):
            line.set("searching at y 48")
            assert line.text == "iron_ingot: 4 of 9, mine iron_ore, searching at y 48"
        assert line.text == "iron_ingot: 4 of 9, mine iron_ore"
    with pytest.raises(LookupError), line.within(None):
        line.set("smelted 1 of 2")
        raise LookupError
    assert line.text == "iron_ingot: 4 of 9, smelted 1 of 2"
    line.set("done")
    line.close()
    assert line.text == "done"


def test_a_flood_is_held_back_and_dropped_when_the_step_ends(monkeypatch):
    monkeypatch.setattr(progress, "LEAST_GAP_SECONDS", 600)
    published = []
    line = StepProgress(published.append)
    for number in range(1000):
        line.set(str(number))
    line.close()
    assert published == ["0"]


def test_a_text_that_came_too_soon_is_published_later(monkeypatch):
    monkeypatch.setattr(progress, "LEAST_GAP_SECONDS", 0.05)
    has_come = threading.Event()
    line = StepProgress(lambda text: has_come.set() if text == "second" else None)
    line.set("first")
    line.set("second")
    assert has_come.wait(60)


class Screen(io.StringIO):
    encoding = "utf-8"

    def isatty(self):
        return True


def report_for_a_minute(stream):
    steps = [StepResult("steps", "mine", title, Position("a.yaml", 1, 1, "")) for title in ("one", "two")]
    second = 0
    lines = ProgressLines(Terminal(stream), LogPace(clock=lambda: second))
    for second in range(60):
        for step in steps:
            lines(events.StepProgressed(ScenarioResult("a.yaml", "a"), step, f"at {second}"))
    return stream.getvalue()


def test_a_log_gets_a_line_now_and_then_for_each_step():
    expected = ["one  (at 10)", "two  (at 10)", "one  (at 40)", "two  (at 40)"]
    assert report_for_a_minute(io.StringIO()).splitlines() == expected


def test_a_terminal_rewrites_one_line(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("blackbox.report.terminal._accepts_escapes", lambda _: True)
    shown = report_for_a_minute(Screen())
    assert "\n" not in shown and "two  (at 59)" in shown.rpartition("\r")[2]


def test_the_last_text_stays_in_the_reports_without_its_secrets(project, steve, server, monkeypatch):
    monkeypatch.setenv("MOB", "zombie")
    steve.player.give(Item("diamond_sword"))
    server.world.spawn("zombie", (1.5, 64, 0.5)).health = 1
    result = project.play("steps: [fight: '${env.MOB}']", steve).expect(0, "(killed ***)")
    assert result.scenarios[0]["attempts"][0]["steps"][0]["progress"] == "killed ***"
    assert "<i>killed ***</i>" in (project.folder / "reports" / "index.html").read_text("utf-8")
    assert "zombie" not in result.output + json.dumps(result.scenarios)


def test_a_time_limit_fails_the_step_with_its_progress_and_place(project, steve, server):
    server.join("Alex").teleport(2.5, 64, 0.5)
    result = project.play("steps: [{follow: Alex, for: 9m, time_limit: 1500ms}]", steve)
    result.expect(1, "not done within its time limit of 1.5s, standing at 0, 64, 0")
    [attempt] = result.scenarios[0]["attempts"]
    assert attempt["failures"][0]["diagnostic"]["seen"] == attempt["steps"][0].get("progress", "")


def test_a_long_limit_is_written_without_an_exponent():
    assert list(map(format_duration, (99.94, 999.6, 1080))) == ["99.9s", "1000s", "1080s"]


def test_every_skill_takes_a_time_limit():
    skills = [name for name, verb in VERBS.items() if verb.skill]
    assert [name for name in skills if "time_limit" not in step_validator(name).schema["properties"]] == []
