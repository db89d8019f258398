"""Starting and stopping the author's server."""

import socket
import sys

import pytest

from tests.launch.waiting import gone, until
from tests.project import unused_port

PASSES = "steps: [expect: {menu: closed}]"


def processes(project):
    return [int(pid) for pid in (project.folder / "server/pids").read_text().split()]


def was_saved(project):
    return (project.folder / "server/saved").exists()


def test_it_is_awaited_beyond_its_open_port_and_stopped_with_its_children(project, stand_in):
    stand_in("slow", "child")
    project.write("look.py", "open('server/loaded')")
    project.play(f"steps: [run: ['{sys.executable}', look.py]]").expect(0, "started by blackbox")
    assert was_saved(project)
    assert [gone(pid) for pid in processes(project)] == [True, True]


@pytest.mark.parametrize("how", ["kill", "terminate"])
def test_it_is_stopped_in_good_order_when_blackbox_is_ended(project, stand_in, how):
    stand_in("child")
    project.write("test.yaml", "steps: [wait: 2m]")
    process = project.start("run", "test.yaml")
    until((project.folder / "server/loaded").exists)
    getattr(process, how)()
    project.finish(process)
    until(lambda: all(map(gone, processes(project))))
    assert was_saved(project)


def test_one_that_ignores_stop_is_ended_by_force(project, stand_in):
    stand_in("stubborn", "child", stop_timeout="200ms")
    project.play(PASSES).expect(0, "was ended by force")
    assert not was_saved(project) and all(map(gone, processes(project)))


def test_a_death_while_starting_shows_the_last_lines(project, stand_in):
    stand_in("eula", "child")
    result = project.play(PASSES).expect(3, "ended while it was starting", "agree to the EULA", "eula.txt")
    assert result.outcomes == ["error"] and all(map(gone, processes(project)))


def test_a_death_in_a_scenario_ends_the_run(project, stand_in):
    stand_in()
    project.write("a.yaml", "steps: [console: crash]")
    project.write("b.yaml", PASSES)
    result = project.blackbox("run", "a.yaml", "b.yaml")
    result.expect(3, "ended during the run (exit code 7)", "Encountered an unexpected exception")
    assert result.outcomes == ["error", "not_run"]


def test_never_does_not_pass_on_a_dead_server(project, stand_in):
    stand_in()
    kill = (
        "import psutil; p = psutil.Process(int(open('server/pids').read())); p.parent().terminate(); p.wait()"
    )
    project.write("kill.py", kill)
    steps = f"steps: [run: ['{sys.executable}', kill.py], never: {{log: {{contains: lost}}}}]"
    project.play(steps).expect(3, "ended during the run")


def test_a_taken_port_is_not_mistaken_for_the_server(project, stand_in):
    with socket.create_server(("127.0.0.1", 0)) as other:
        stand_in(port=other.getsockname()[1])
        project.play(PASSES).expect(3, "is already in use")
    assert not (project.folder / "server/pids").exists()


def test_a_start_with_no_done_line_times_out_unless_ready_names_its_line(project, stand_in):
    stand_in("translated", start_timeout="1s")
    project.play(PASSES).expect(3, "did not accept players within 1s", "`ready`")
    stand_in("translated", ready="^Listo")
    project.play(PASSES).expect(0)
    assert all(map(gone, processes(project)))


def test_a_server_on_another_port_than_its_address(project, stand_in):
    address = f"127.0.0.1:{unused_port()}"
    stand_in(address=address, start_timeout="2s")
    project.play(PASSES).expect(3, address, "server.properties")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"start": "no-such-java -jar paper.jar"}, "is neither in server nor on PATH"),
        ({"start": "paper.jar"}, "java -jar paper.jar nogui"),
        ({"dir": "srever"}, "There is no server folder srever"),
        ({"log": "latest.log"}, "latest.log cannot be read"),
    ],
)
def test_a_wrong_setting_is_named(project, stand_in, keys, message):
    stand_in(**keys)
    project.play(PASSES).expect(3, message)
