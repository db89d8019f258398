"""Steps whose answer is data to `check` and `save`: the mod's actions, the console and local programs."""

import subprocess
from collections.abc import Mapping
from typing import Any

from blackbox.client import catalogue
from blackbox.client.endpoint import Reply
from blackbox.errors import StepFailed, Unsupported
from blackbox.game import connection
from blackbox.scenario.values import as_text, seconds, spelled, spelled_duration
from blackbox.steps.context import StepContext, Unmet
from blackbox.steps.matchers import Kind, match, match_paths, near_miss, value_at
from blackbox.steps.programs import run_program
from blackbox.text import did_you_mean, quoted

_TICK_SECONDS = 0.05
# How long the mod itself keeps at these, long after its reply has timed out.
_OWN_LIMITS = {"connect_to_server": 30.0, "create_world": 90.0, "join_world": 90.0, "leave_world": 60.0}
_SELF_TEST_SECONDS = 1800.0


def action(step: StepContext) -> None:
    action_id, params = step.value, step.arguments.get("params", {})
    delay = step.arguments.get("delay", 0)
    delay_ms = delay if isinstance(delay, int) else round(seconds(delay) * 1000)
    if catalogue.is_query(action_id):
        is_check = bool(step.arguments.keys() & {"check", "save", "fails"})
        step.wait_for(
            lambda: _judge(step, step.player.execute(action_id, params, delay_ms=delay_ms)), settled=is_check
        )
    elif action_id == "wait":
        # On its own the mod's `wait` answers at once.
        _judge_once(step, step.player.execute(action_id, params, delay_ms=delay_ms))
        step.session.sleep(params.get("ticks", 0) * _TICK_SECONDS)
    elif action_id in _OWN_LIMITS:
        _change_world(step, action_id, params, delay_ms)
    else:
        patience = _SELF_TEST_SECONDS if action_id == "run_test" and "timeout" not in step.arguments else None
        reply = step.try_to_act(action_id, params, delay_ms=delay_ms, patience=patience)
        _judge_once(step, reply)
        if action_id == "run_test" and reply.succeeded:
            _check_self_test(reply.data)
        elif action_id == "batch" and reply.succeeded:
            # The reply comes at its first pause, while the rest still runs.
            pauses = [
                entry.get("params", {}).get("ticks", 0)
                for entry in params["actions"]
                if entry["action"] == "wait"
            ]
            step.session.sleep(sum(pauses) * _TICK_SECONDS)
            step.session.note_action()
        elif action_id == "stop_server":
            for seat in step.session.seats.values():
                seat.may_be_offline = True


def _change_world(step: StepContext, action_id: str, params: Mapping[str, Any], delay_ms: int) -> None:
    enters = action_id in catalogue.ENTERS_A_WORLD
    limit = step.timeout if "timeout" in step.arguments else _OWN_LIMITS[action_id]
    if enters and not step.player.in_world():
        step.player.send("close_screen")  # An old disconnect screen would read as this login's refusal.
        for feed in step.seat.feeds:
            feed.note_join()
    reply = step.try_to_act(action_id, params, delay_ms=delay_ms, patience=limit)

    def is_done() -> bool:
        if step.player.in_world() == enters:
            return True
        if enters and step.player.screen().type == "disconnected":
            raise step.player.disconnection()
        return False

    if reply.succeeded or reply.timed_out:
        if not connection.wait_until(is_done, step.session.sleep, limit):
            where = "not yet in a world" if enters else "still in the world"
            raise StepFailed(
                f"The player was {where} {spelled_duration(limit)} after {action_id}", seen=reply.message
            )
        step.seat.may_be_offline = not enters
        step.session.note_action()
        reply = Reply(True, reply.message, reply.data, reply.body)
    _judge_once(step, reply)


def _check_self_test(data: Mapping[str, Any]) -> None:
    if data.get("error") or data.get("failed") or not data.get("passed"):
        failed = [
            f"{case.get('action')}: {case.get('message')}"
            for case in data.get("results", ())
            if case.get("status") == "failed"
        ]
        raise StepFailed(
            "run_test reports success, but its cases did not pass",
            expected="no failed case, and at least one passed",
            seen="\n".join(
                [
                    str(data.get("error") or f"{data.get('failed')} failed, {data.get('passed')} passed"),
                    *failed[:10],
                ]
            ),
        )


def _judge_once(step: StepContext, reply: Reply) -> None:
    try:
        _judge(step, reply)
    except Unmet as unmet:
        raise unmet.final() from None


def _judge(step: StepContext, reply: Reply) -> None:
    if "fails" not in step.arguments:
        if not reply.succeeded:
            raise step.player.refusal(step.value, reply)
    else:
        wanted = step.arguments["fails"]
        captures = None if reply.succeeded else match(wanted, reply.message, Kind.TEXT)
        if captures is None:
            if reply.timed_out:
                raise step.player.refusal(step.value, reply)
            raise Unmet(
                f"{step.value} {'did not fail' if reply.succeeded else 'failed in another way'}",
                step.position_of("fails"),
                expected=f"a failure: {spelled(wanted)}",
                seen=f"{'success' if reply.succeeded else 'a failure'}: {quoted(reply.message)}",
                hint=near_miss(wanted, [reply.message]),
            )
        step.frame.variables.define(captures)
    _check_and_save(step, reply.data)


def _check_and_save(step: StepContext, data: Mapping[str, Any]) -> None:
    found: dict[str, Any] = {}
    for path, matcher in step.arguments.get("check", {}).items():
        captures = match_paths({path: matcher}, data)
        if captures is None:
            raise _path_failure(
                step, f"'{path}' does not match", ("check", path), path, spelled(matcher), data
            )
        found.update(captures)
    for name, path in step.arguments.get("save", {}).items():
        found[name] = value_at(path, data)
        if found[name] is None:
            raise _path_failure(
                step, f"There is nothing at '{path}' to save", ("save", name), path, "a value", data
            )
    step.frame.variables.define(found)


def _path_failure(
    step: StepContext, title: str, place: tuple[str, str], path: str, expected: str, data: Mapping[str, Any]
) -> Unmet:
    actual = value_at(path, data)
    return Unmet(
        title,
        step.step.written.key_position(*place),
        expected=expected,
        seen=f"that path is absent from {spelled(dict(data))}" if actual is None else spelled(actual),
        hint=did_you_mean(path, data.keys() - {path}) if actual is None else "",
    )


def _conclude(step: StepContext, data: Mapping[str, Any]) -> None:
    step.session.note_action()
    try:
        _check_and_save(step, data)
    except Unmet as unmet:
        raise unmet.final() from None


def console(step: StepContext) -> None:
    step.begin_acting()
    _conclude(step, {"output": step.session.server.console(step.value.strip().removeprefix("/"))})


def run(step: StepContext) -> None:
    argv = [as_text(argument) for argument in step.value]
    step.session.settle()  # The plugin needs its tick to write what the program is about to read.
    step.begin_acting()
    try:
        outcome = run_program(argv, step.step.folder, step.timeout, step.session.sleep)
    except (OSError, ValueError) as error:
        raise Unsupported(
            f"The program {quoted(argv[0])} cannot be started",
            seen=getattr(error, "strerror", None) or str(error),
            hint="There is no shell: the program comes first, then each argument as an entry of its own.",
        ) from None
    except subprocess.TimeoutExpired:
        hint = "It was stopped. Give the step a longer `timeout`."
        raise StepFailed(
            f"The program did not end within {spelled_duration(step.timeout)}", hint=hint
        ) from None
    if outcome["exit_code"] and "exit_code" not in step.arguments.get("check", {}):
        raise StepFailed(
            f"The program ended with exit code {outcome['exit_code']}",
            seen=quoted(outcome["stderr"] or outcome["stdout"]),
            hint="If that is expected, say so: `check: {exit_code: 1}`.",
        )
    _conclude(step, outcome)
