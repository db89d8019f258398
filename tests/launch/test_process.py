import os
import sys

import pytest

from blackbox.errors import TargetLost
from blackbox.launch.process import KEPT_LINES, LONGEST_LINE, ChildProcess
from tests.launch.waiting import gone, until

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="POSIX process groups")
START_A_GRANDCHILD = """
import subprocess, sys, time
print(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"]).pid)
"""


@pytest.fixture
def python():
    children = []

    def start(code):
        children.append(ChildProcess("The child", [sys.executable, "-u", "-c", code]))
        return children[-1]

    yield start
    for child in children:
        child.stop(grace=0)


def test_a_child_may_end_by_itself_when_its_input_closes(python):
    child = python("import sys; sys.stdin.read(); print('bye', file=sys.stderr)")
    assert child.running
    child.stop(grace=60)
    child.stop()
    assert (child.running, child.exit_code, child.last_lines()) == (False, 0, ["bye"])


def test_a_flood_of_output_neither_blocks_the_child_nor_piles_up(python):
    child = python(r"import sys; sys.stdout.buffer.write(b'x' * 5_000_000 + b'\n\xff last\r\n')")
    assert child.wait(60)
    lines = child.last_lines()
    assert (len(lines), max(map(len, lines)), lines[-1]) == (KEPT_LINES, LONGEST_LINE, "\ufffd last")


def test_a_child_that_will_not_end_is_killed_with_its_children(python):
    child = python(START_A_GRANDCHILD + "time.sleep(300)")
    grandchild = int(until(child.last_lines)[0])
    assert not gone(grandchild)
    child.stop(grace=0.05)
    assert not child.running
    until(lambda: gone(grandchild))


@posix_only
def test_what_a_crashed_child_leaves_behind_is_killed(python):
    child = python(START_A_GRANDCHILD + "sys.exit(7)")
    assert child.wait(60)
    assert child.exit_code == 7
    until(lambda: gone(int(child.last_lines()[0])))


@posix_only
def test_ctrl_c_cannot_reach_the_child(python):
    child = python("import os; print(os.getpgrp())")
    assert int(until(child.last_lines)[0]) != os.getpgrp()


def test_a_program_that_is_missing_is_named(tmp_path):
    with pytest.raises(TargetLost, match="The child could not be started") as lost:
        ChildProcess("The child", [tmp_path / "absent"])
    assert "absent" in lost.value.diagnostic.hint
