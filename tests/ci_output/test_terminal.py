"""What the real command prints on a terminal, into a pipe and in another code page."""

import os
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from blackbox.text import columns
from tests.ci_output.scenes import FAILS, PASSES, hearing, junit
from tests.project import target_flags

COLOUR = re.compile(r"\x1b\[\d+m")


@pytest.fixture
def on_a_pty(project, mod):
    termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")

    def play(scenario, **environment):
        project.write("a.yaml", scenario)
        screen, device = os.openpty()
        termios.tcsetwinsize(device, (24, 50))
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        with subprocess.Popen(
            [sys.executable, "-m", "blackbox", "run", "a.yaml", *map(str, target_flags(mod))],
            env={**inherited, "TERM": "xterm", "PYTHONIOENCODING": "utf-8", **environment},
            stdin=subprocess.DEVNULL,
            stdout=device,
        ) as process:
            os.close(device)
            shown = b""
            with suppress(OSError):  # Linux ends a closed terminal with an error.
                while chunk := os.read(screen, 4096):
                    shown += chunk
        os.close(screen)
        assert process.returncode == 0, shown
        return shown.decode()

    return play


def step_lines(result):
    lines = (line for line in result.output.splitlines() if re.match(r"  (ok|FAIL|\.\.\.) ", line))
    return [re.sub(r"  [\d.]+m?s", "", line) for line in lines]


def test_a_terminal_gets_colour_and_step_lines_that_fit(on_a_pty):
    shown = on_a_pty(f"steps: [say: {'商店' * 40}, say: {'x' * 80}, expect: {{menu: closed}}]")
    assert "\x1b[32mPASS" in shown
    lines = [
        line for line in re.split(r"\r\n|\r\x1b\[K", COLOUR.sub("", shown)) if re.match("  .*say:", line)
    ]
    assert [line.split()[0] for line in lines] == ["...", "ok", "...", "ok"]
    assert all(47 < columns(line) < 50 for line in lines)


def test_no_color_keeps_the_running_step_and_a_dumb_terminal_gets_no_escape(on_a_pty):
    shown = on_a_pty(PASSES, NO_COLOR="1")
    assert "\x1b[K  ...   expect" in shown
    assert not COLOUR.search(shown)
    assert "\x1b" not in on_a_pty(PASSES, TERM="dumb")


@pytest.mark.parametrize(
    ("environment", "is_coloured"),
    [
        ({}, False),
        ({"FORCE_COLOR": "1"}, True),
        ({"FORCE_COLOR": "0"}, False),
        ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, False),
        ({"FORCE_COLOR": "1", "NO_COLOR": ""}, True),
    ],
)
def test_a_pipe_gets_colour_only_by_force(project, mod, monkeypatch, environment, is_coloured):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    output = project.play(PASSES, mod).expect(0).output
    assert bool(COLOUR.search(output)) == is_coloured
    assert "\x1b" not in COLOUR.sub("", output)


def test_printing_does_not_crash_the_run_on_a_gbk_console(project, server, mod):
    project.write("a.yaml", hearing(server, "[shop] paid", "use [/shop]", "商店 ✔"))
    process = project.start("run", "a.yaml", *target_flags(mod), env={"PYTHONIOENCODING": "gbk"})
    project.finish(process, encoding="gbk").expect(
        1, "[shop] paid", "use [/shop]", "商店 \\u2714", "1 failed"
    )
    assert "商店 ✔" in junit(project).findtext(".//failure")


@pytest.mark.parametrize(("scenario", "code"), [(PASSES, 0), (FAILS, 1), ("steps: [clik: 1]", 2)])
def test_a_closed_pipe_changes_neither_the_exit_code_nor_the_reports(project, mod, scenario, code):
    project.write("a.yaml", scenario)
    with project.start("run", "a.yaml", *target_flags(mod)) as process:
        process.stdout.close()
    assert process.returncode == code
    if code < 2:
        assert junit(project).get("failures") == str(code)


def test_a_passing_repeat_is_brief_unless_verbose(project, mod):
    project.write("_look.yaml", PASSES)
    scenario = """
        settle: 0s
        steps:
          - repeat: 100
            steps: [include: _look.yaml, include: _look.yaml]
          - expect: {menu: closed}
    """
    include = [
        "  ...     include: _look.yaml",
        '  ok        expect: {menu: "closed"}',
        "  ok      include: _look.yaml",
    ]
    assert step_lines(project.play(scenario, mod).expect(0)) == [
        "  ...   repeat: 100",
        *include * 2,
        "  ok    repeat: 100  (396 more passed)",
        '  ok    expect: {menu: "closed"}',
    ]
    assert project.play(scenario, mod, flags=["-v"]).output.count("  ok  ") == 402


def test_the_step_that_fails_in_a_repeat_is_shown_with_its_repetition(project, server, mod):
    server.on_command("bread", lambda player, args: (player.give("bread", 1), player.tell("given")))
    scenario = """
        steps:
          - repeat: 9
            steps:
              - command: /bread
              - expect: {chat: given}
              - {expect: {inventory: {item: bread, count: {lt: 3}}}, timeout: 0s, label: Not too much}
    """
    assert step_lines(project.play(scenario, mod).expect(1))[4:] == [
        "  FAIL    Not too much  (repetition 3)",
        "  FAIL  repeat: 9  (5 more passed)",
    ]


def test_a_raw_query_shows_its_check_and_a_failure_where_the_player_was(project, mod):
    scenario = "steps: [{action: query_player_state, check: {health: {gt: 20}}, timeout: 0s}]"
    project.play(scenario, mod).expect(
        1, "FAIL  action: query_player_state, check: {health: {gt: 20}}", "at:      x 0.5, y 64, z 0.5"
    )
