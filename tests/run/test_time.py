"""The rules of time: fresh lines, settling and pace."""

import time

import pytest

from tests.double import Item

PAY_TWICE = """
    timeout: 1s
    steps:
      - command: /pay
      - expect: {chat: Paid}
      - command: /pay
      - expect: {chat: Paid}
"""


def answer(server, command, *replies):
    """Each use of the command gets the next list of lines."""
    remaining = list(replies)
    server.on_command(
        command, lambda player, _: [player.tell(line) for line in (remaining.pop(0) if remaining else ())]
    )


@pytest.mark.parametrize("history", [0, 200])
def test_an_old_line_does_not_satisfy_a_later_check(project, mod, history):
    for _ in range(history):
        mod.player.tell("Paid")
    answer(mod.server, "pay", ["Paid", "Paid"])
    time.sleep(0.1)
    project.play(PAY_TWICE, mod).expect(1, "test.yaml:6", "not fresh")


@pytest.mark.parametrize("history", [0, 200])
def test_two_identical_answers_satisfy_two_checks(project, mod, history):
    for _ in range(history):
        mod.player.tell("Paid")
    answer(mod.server, "pay", ["Paid"], ["Paid"])
    time.sleep(0.1)
    project.play(PAY_TWICE, mod).expect(0)


@pytest.mark.parametrize("offset", [-3600, 3600])
def test_the_clients_clock_need_not_agree_with_ours(project, mod, offset):
    mod.client.clock_offset = offset
    answer(mod.server, "pay", ["Paid"])
    project.play(PAY_TWICE, mod).expect(1, "test.yaml:6")


def test_two_commands_then_both_answers_in_any_order(project, mod):
    answer(mod.server, "a", ["A"])
    answer(mod.server, "b", ["B"])
    project.play("steps: [command: /a, command: /b, expect: {chat: B}, expect: {chat: A}]", mod).expect(0)


@pytest.mark.parametrize(
    ("lines", "checks", "code"),
    [
        (["Paid"], "expect: {chat: Paid}, expect: {chat: Paid}", 1),
        (["Paid"], "expect: {chat: [Paid, Paid]}", 1),
        (["Paid", "Paid"], "expect: {chat: [Paid, Paid]}", 0),
        (["Paid 10", "Paid 20"], "expect: {chat: [{contains: Paid}, Paid 10]}", 0),
        (["Paid"], "expect: {chat: {equals: Paid, times: 1}}", 0),
        (["Paid", "Paid"], "expect: {chat: {equals: Paid, times: 1}}", 1),
        (["Paid", "Paid"], "expect: {chat: Paid}, expect: {chat: {equals: Paid, times: 1}}", 1),
        (["Paid"], "expect: {chat: Paid}, never: {chat: {contains: Paid}, for: 0s}", 1),
        (["Paid"], "expect: {chat: Paid}, command: /x, never: {chat: {contains: Paid}, for: 0s}", 0),
        (["Paid"], "expect: {chat: Paid}, command: /x, expect: {chat: {equals: Paid, since: join}}", 0),
        (["A", "B"], "expect: {chat: A}, action: query_player_state, wait: 10ms, expect: {chat: B}", 0),
        (["A", "B"], "expect: {chat: B}, action: swing_arm, expect: {chat: A}", 1),
    ],
)
def test_which_lines_count(project, mod, lines, checks, code):
    answer(mod.server, "pay", lines)
    project.play(f"timeout: 700ms\nsteps: [command: /pay, {checks}]", mod).expect(code)


def test_what_setup_causes_is_not_fresh_for_the_steps(project, mod):
    answer(mod.server, "pay", ["Paid"])
    scenario = "timeout: 300ms\nsetup: [command: /pay]\nsteps: [expect: {chat: Paid}]"
    project.play(scenario, mod).expect(1, "not fresh")


def test_a_line_of_an_earlier_scenario_does_not_count_since_join(project, mod):
    project.play("timeout: 0s\nsteps: [expect: {chat: {contains: Welcome, since: join}}]", mod).expect(1)


@pytest.mark.parametrize("check", ["never: {chat: {contains: Error}}", "expect: {chat: Error}"])
def test_a_flood_that_overruns_the_history_is_reported(project, mod, check):
    answer(mod.server, "flood", ["Error", *(f"line {n}" for n in range(150))])
    project.play(f"steps: [command: /flood, wait: 300ms, {check}]", mod).expect(1, "Lines were missed")


def test_a_state_check_waits_for_the_servers_answer(project, mod):
    mod.server.on_command("leak", lambda player, _: mod.server.later(0.1, lambda: player.give("diamond")))
    scenario = (
        "settle: 600ms\nsteps: [command: /leak, "
        "{expect: {inventory: {item: diamond, count: 0}}, timeout: 0s}]"
    )
    project.play(scenario, mod).expect(1, "1 x diamond")


def test_a_click_that_only_the_client_believes_in_is_not_seen(project, mod):
    mod.server.on_command("menu", lambda player, _: player.open_menu("Locked", {0: Item("diamond")}))
    scenario = """
        steps:
          - command: /menu
          - click: {index: 0, button: shift}
          - {expect: {inventory: diamond}, timeout: 300ms}
    """
    project.play(scenario, mod).expect(1, "0 matching")


def test_for_needs_the_check_to_keep_holding(project, mod):
    def flash(player, _):
        player.give("diamond")
        mod.server.later(1.0, player.clear)

    mod.server.on_command("flash", flash)
    project.play("steps: [command: /flash, expect: {inventory: diamond, for: 5s}]", mod).expect(1, "any more")


def gaps_between_clicks(project, mod, top, own):
    arrivals = []
    mod.override("click_slot", lambda request, run: (arrivals.append(time.monotonic()), run())[1])
    scenario = f"{top}\nsettle: 0s\nsteps: [command: /shop, click: 13, {{click: 13, {own}}}]"
    project.play(scenario, mod).expect(0)
    return arrivals[1] - arrivals[0]


def test_clicks_keep_their_distance(project, mod):
    assert gaps_between_clicks(project, mod, "", "") >= 0.25


def test_a_steps_pace_overrides_the_scenarios(project, mod):
    # Were the scenario's pace used, this would take an hour.
    assert gaps_between_clicks(project, mod, "pace: {clicks: 60m}", "pace: 400ms") >= 0.4
