"""Steps that hold steps, several players, local programs, and scenarios that are not for this client."""

import json
import sys

import pytest

from tests.double import LOADERS, Menu, Mod, Relay

TWO = "players: [ann, bob]"
PYTHON = json.dumps(sys.executable)


@pytest.fixture
def notes(server):
    noted = []
    server.on_command("note", lambda player, args: noted.append(" ".join([player.name, *args])))
    return noted


def test_include_with_cases_and_repeat(project, play, mod, notes):
    project.write("lib/_inner.yaml", "steps: [command: '/note ${what} ${kind}']")
    project.write("lib/_outer.yaml", "steps: [{repeat: '${times}', steps: [include: _inner.yaml]}]")
    top = "vars: {what: outer}\ncases: {a: {kind: a, times: 2}, b: {kind: b, times: 1}}"
    steps = "[{include: lib/_outer.yaml, with: {what: inner}}, command: '/note ${what}']"
    assert play(steps, mod, top=top).expect(0).outcomes == ["passed", "passed"]
    assert notes == ["Steve inner a", "Steve inner a", "Steve outer", "Steve inner b", "Steve outer"]


def test_a_failure_inside_ends_the_loop_and_names_its_file(project, play, mod):
    project.write("_part.yaml", "steps:\n  - say: hi\n  - {expect: {menu: open}, timeout: 0s}")
    play("[{repeat: 3, steps: [include: _part.yaml]}, say: later]", mod).expect(1, "_part.yaml:3")
    assert mod.sent("chat_message") == [{"message": "hi"}]


def test_each_step_is_played_by_its_player(project, play, mod, bob, notes):
    project.write("_part.yaml", "steps: [command: '/note ${player} ${players.ann}']")
    play("[command: '/note ${players.bob}', {include: _part.yaml, as: bob}]", mod, bob, top=TWO).expect(1)
    for client in (mod, bob):
        client.client.game_dir = project.folder / "game"
    play("[command: '/note ${players.bob}', {include: _part.yaml, as: bob}]", mod, bob, top=TWO).expect(0)
    assert notes == ["Steve Bob", "Bob Bob Steve"]


def test_one_players_line_is_not_anothers(play, mod, bob):
    steps = "[command: /balance, {expect: {chat: {contains: Balance}}, as: bob, timeout: 200ms}]"
    play(steps, mod, bob, top=TWO).expect(1, "chat check does not hold")


RACE = """
    - command: /chest
    - {command: /chest, as: bob}
    - together:
        - click: {item: diamond, button: shift}
        - {click: {item: %s, button: shift}, as: bob, timeout: 1s}
    - expect: {inventory: {item: diamond, count: 1, of: [ann, bob]}}
"""


@pytest.fixture
def chest(server):
    shared = Menu("Loot", {0: "diamond"}, locked=False)
    server.on_command("chest", lambda player, _: player.open_menu(shared))


def test_together_locates_all_targets_before_anyone_acts(play, mod, bob, chest, heard):
    clicks = heard("click")
    play(RACE % "diamond", mod, bob, top=TWO).expect(0)
    assert sorted((click.player.name, click.slot) for click in clicks) == [("Bob", 0), ("Steve", 0)]


def test_together_sends_nothing_if_one_target_is_missing(play, mod, bob, chest):
    play(RACE % "bread", mod, bob, top=TWO).expect(1, "No slot in the menu matches")
    assert not mod.sent("click_slot") + bob.sent("click_slot")


def test_eventually_acts_again_until_it_passes(play, server, mod):
    answers = iter(["Busy", "Busy", "Ready"])
    server.on_command("job", lambda player, _: player.tell(next(answers, "Gone")))
    block = "eventually: [command: /job, {expect: {chat: Ready}, timeout: 200ms}]"
    assert play(f"[{block}]", mod).expect(0).outcomes == ["passed"]
    assert len(mod.sent("chat_command")) >= 3
    play(f"[{{{block}, timeout: 300ms}}]", mod).expect(1, "Still failing after", "Gone")


def test_eventually_does_not_outwait_a_kick(play, mod):
    play("[eventually: [command: /kick Steve Out, expect: {chat: x}]]", mod).expect(1, 'kicked: "Out"')
    assert len(mod.sent("chat_command")) == 1


def test_a_program_gets_its_arguments_without_a_shell(project, play, fabric, notes):
    project.write("echo.py", "import sys; print(*sys.argv[1:])")
    steps = f"""
        - {{run: [{PYTHON}, echo.py, "$HOME;*", 1.20, 商店], save: {{said: stdout}}}}
        - command: /note ${{said}}
        - {{run: [{PYTHON}, -c, exit(3)], check: {{exit_code: 3}}}}
        - {{eventually: [run: [{PYTHON}, -c, import time; time.sleep(0.2)]], timeout: 300ms}}
    """
    play(steps, fabric).expect(0)
    assert notes == ["Steve $HOME;* 1.20 商店"]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (f"run: [{PYTHON}, -c, exit('no table')]", "exit code 1"),
        (f"run: [{PYTHON}, -c, print(40)], check: {{stdout: 400}}", "'stdout' does not match"),
        (f"run: [{PYTHON}, -c, import time; time.sleep(60)], timeout: 100ms", "did not end within 100ms"),
        (f"run: [{PYTHON}, -c, print('x' * 2**21)]", "limit of 1 MiB"),
        ("run: [echo hello]", "There is no shell"),
        ("run: [read.bat, a&b]", "cmd.exe"),
    ],
)
def test_a_program_that_goes_wrong_fails(play, fabric, step, message):
    play(f"[{{{step}}}]", fabric).expect(1, message)


@pytest.mark.parametrize("top", ["skip: Not yet", "requires: {client: headless}"])
def test_a_skipped_scenario_sends_nothing(play, fabric, top):
    assert play("[say: hi]", fabric, top=f"{top}\nteardown: [say: bye]").outcomes == ["skipped"]
    assert not fabric.requests


@pytest.mark.parametrize("loader", LOADERS)
@pytest.mark.parametrize("relayed", [False, True])
def test_requires_a_version(play, server, loader, relayed):
    with Mod(server, loader) as mod, Relay(mod) as relay:

        def outcome(version):
            top = f"settle: 0s\nrequires: {{client: mod, version: '{version}'}}"
            return play("[say: hi]", relay if relayed else mod, top=top).outcomes[0]

        legacy = mod.client.legacy
        assert outcome("1.12.2") == ("passed" if legacy else "skipped")
        assert outcome(">=1.13") == ("skipped" if legacy else "passed")
        is_told = legacy or (loader == "forge-1.20.1" and not relayed)
        assert outcome("1.21.11") == ("skipped" if is_told else "error")
        assert len(mod.sent("chat_message")) == 1
