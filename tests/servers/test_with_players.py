"""Headless players on a server that blackbox starts. The demo server plays the author's."""

import sys

import pytest

BUY = "command: /shop, click: {item: diamond}, expect: {inventory: diamond}"
CONSOLE = "{console: 'grant ${player} 5', check: {output: {contains: 505 coins}}}"


def write_all(project, **scenarios):
    for name, steps in scenarios.items():
        project.write(f"scenarios/{name}.yaml", f"steps: [{steps}]")


@pytest.mark.parametrize(
    "keys", [{}, {"password": "hunter2", "log": "server/logs/latest.log"}], ids=["pipes", "rcon-and-file"]
)
def test_console_log_and_restart_leave_the_other_workers_alone(project, game, keys):
    game(**keys)
    write_all(
        project,
        a_bystander=f"{BUY}, wait: 1s, {CONSOLE.replace('505', '405')}",
        b_restart=f"{BUY}, restart: server, expect: {{sidebar: 'Coins: 400'}}, {BUY}, "
        "expect: {log: {contains: '${player} bought'}}",
        c_no_sale="never: {log: {contains: bought}, for: 2s}",
        d_buyer=BUY,
        e_unknown="console: grnat",
    )
    result = project.blackbox("run", "--workers", 5).expect(1, 'does not know the command "grnat"')
    assert result.outcomes == ["passed"] * 4 + ["failed"], result
    assert any("Done (" in line for line in result.scenarios[1]["attempts"][0]["server_log"])


def test_a_wrong_rcon_password(project, game):
    game(password="hunter3")
    result = project.play(f"steps: [{CONSOLE}]").expect(3, "refused the RCON password")
    assert "hunter3" not in result.output


def test_an_exception_of_the_last_click_fails_the_scenario(project, game):
    game("--fault=log-exception")
    project.play("steps: [command: /shop, click: {item: diamond}]").expect(1, "logged a stack trace")


@pytest.mark.parametrize(
    ("how", "keys", "message"),
    [
        ("suspend", {}, "no sign of life"),
        ("suspend", {"password": "hunter2"}, "no sign of life"),
        ("kill", {}, "ended during the run"),
    ],
)
def test_never_does_not_pass_on_a_server_that_is_gone(project, game, how, keys, message):
    game(stop_timeout="100ms", **keys)
    project.write(
        "harm.py",
        f"""
        import pathlib, psutil
        for process in psutil.Process().parent().children(recursive=True):
            if process.name().startswith("node") and pathlib.Path(process.cwd()).samefile("server"):
                process.{how}()
        """,
    )
    harm = f"run: ['{sys.executable}', harm.py]"
    never = "{never: {chat: {contains: stolen}, for: 100ms}, timeout: 1s}"
    project.play(f"steps: [{harm}, {never}]").expect(3, message)
