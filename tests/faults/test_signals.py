"""SIGINT and SIGTERM with several workers. tests/run/test_order.py has them with one."""

import json
import signal
import sys

import pytest

from tests.double import Mod
from tests.launch.waiting import until
from tests.project import target_flags

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a signal to one child")


def program(code):
    return f"{{run: {json.dumps([sys.executable, '-c', code, '${n}'])}, timeout: 10m}}"


SLEEPS = program("import sys, time; open(sys.argv[1] + '.begun', 'w'); time.sleep(600)")
CLEANS = program("import sys; open(sys.argv[1] + '.clean', 'w')")


def cases(count):
    return "cases: " + json.dumps({f"c{n}": {"n": str(n)} for n in range(count)})


def count(project, kind):
    return len(list(project.folder.glob(f"*.{kind}")))


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_every_headless_worker_tears_down(project, children, reported, name):
    project.write("a.yaml", f"{cases(5)}\nsteps: [{SLEEPS}]\nteardown: [command: /balance, {CLEANS}]")
    process = project.start("run", "a.yaml", "--workers", 3, "--server", "demo", "--mc-version", "1.12.2")
    until(lambda: count(project, "begun") == 3)
    assert len(children()) >= 6
    process.send_signal(getattr(signal, name))
    result = project.finish(process).expect(130, "Interrupted: 3 errors, 2 not run")
    assert reported(result) == ["error"] * 3 + ["not_run"] * 2
    assert count(project, "clean") == 3


def test_a_worker_that_waits_for_clients_is_not_run(project, server, children, reported):
    project.write("a.yaml", f"{cases(2)}\nplayers: [x, y]\nsteps: [{SLEEPS}]\nteardown: [{CLEANS}]")
    with Mod(server, name="A") as one, Mod(server, name="B") as two:
        process = project.start("run", "a.yaml", "--workers", 2, *target_flags(one, two))
        until(lambda: count(project, "begun"))
        children()
        process.terminate()
        assert sorted(reported(project.finish(process).expect(130))) == ["error", "not_run"]
    assert count(project, "clean") == 1


def test_a_second_signal_leaves_no_program_of_a_teardown_behind(project, server, children, reported):
    project.write("a.yaml", f"{cases(2)}\nsteps: [command: /begun, wait: 10m]\nteardown: [{SLEEPS}]")
    with Mod(server, name="A") as one, Mod(server, name="B") as two:
        process = project.start("run", "a.yaml", "--workers", 2, *target_flags(one, two))
        until(lambda: one.sent("chat_command") and two.sent("chat_command"))
        process.terminate()
        until(lambda: count(project, "begun") == 2)
        assert len(children()) >= 3
        process.terminate()
        assert reported(project.finish(process).expect(130)) == ["error", "error"]


def test_a_signal_while_the_target_starts(project, children, reported):
    project.write("a.yaml", "steps: [wait: 10m]")
    process = project.start("run", "a.yaml", "--server", "demo", "--mc-version", "1.12.2")
    until(lambda: len(children()) >= 3)
    process.terminate()
    assert reported(project.finish(process).expect(130)) in (["not_run"], ["error"])
