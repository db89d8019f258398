import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from blackbox.errors import TargetLost
from blackbox.launch import dependencies
from blackbox.launch.dependencies import dependencies_dir, ensure_dependencies, font_path
from blackbox.launch.node import Node
from tests.launch.waiting import gone, until

FAKE_NPM = Path(__file__).with_name("fake_npm.py")
INSTALL = """
import pathlib, sys
from blackbox.launch.dependencies import ensure_dependencies
from blackbox.launch.node import Node
ensure_dependencies(Node(pathlib.Path("node"), tuple(sys.argv[1:])), print)
"""


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BLACKBOX_CACHE_DIR", str(tmp_path / "缓存 v1.0"))
    return tmp_path / "缓存 v1.0"


@pytest.fixture
def log(tmp_path):
    (tmp_path / "calls").touch()
    yield tmp_path / "calls"
    (tmp_path / "finish").touch()


def node(log, behaviour="works"):
    return Node(Path("node"), (sys.executable, str(FAKE_NPM), str(log), behaviour))


def folders(cache):
    return [path for path in cache.iterdir() if path.is_dir()]


def test_it_installs_once_with_scripts_off(log, cache):
    messages = []
    folder = ensure_dependencies(node(log), messages.append)
    assert folders(cache) == [folder]
    assert font_path(folder).is_file()
    assert str(folder) in messages[0]
    assert ensure_dependencies(node(log), pytest.fail) == folder
    (call,) = log.read_text().splitlines()
    assert call.startswith("ci --omit=dev --ignore-scripts")


def test_of_the_bedrock_data_only_common_stays(log):
    data = ensure_dependencies(node(log), print) / "node_modules/minecraft-data/minecraft-data/data"
    assert {path.relative_to(data).as_posix() for path in data.glob("*/*")} == {"bedrock/common", "pc/1.12"}


def test_another_lockfile_gets_another_folder(tmp_path, monkeypatch):
    before = dependencies_dir()
    (tmp_path / "package-lock.json").write_text("{}")
    monkeypatch.setattr(dependencies, "NODE_SOURCES", tmp_path)
    assert dependencies_dir() != before


@pytest.mark.parametrize(("behaviour", "seen"), [("offline", "ENOTFOUND"), ("gives up quietly", "no output")])
def test_a_failed_install_says_why_and_leaves_nothing(log, cache, behaviour, seen):
    with pytest.raises(TargetLost, match="npm could not install") as lost:
        ensure_dependencies(node(log, behaviour), print)
    assert seen in lost.value.diagnostic.seen
    assert folders(cache) == []


def test_an_install_that_hangs_is_given_up(log, monkeypatch):
    monkeypatch.setattr(dependencies, "_SECONDS_BETWEEN_REPORTS", 0.01)
    monkeypatch.setattr(dependencies, "_LONGEST_INSTALL_SECONDS", 0.05)
    with pytest.raises(TargetLost, match="npm did not finish"):
        ensure_dependencies(node(log, "slow"), print)


def test_of_two_first_runs_one_installs_and_the_other_waits(log):
    messages = []
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(ensure_dependencies, node(log, "slow"), messages.append) for _ in range(2)]
        try:
            until(lambda: any(message.startswith("Waiting for another") for message in messages))
        finally:
            log.with_name("finish").touch()
    assert all(font_path(run.result()).is_file() for run in runs)
    assert len(log.read_text().splitlines()) == 1


def test_ctrl_c_stops_npm_and_leaves_nothing(log, cache, monkeypatch):
    monkeypatch.setattr(dependencies, "_SECONDS_BETWEEN_REPORTS", 0.01)
    others, started = set(psutil.Process().children()), []

    def interrupt(message):
        if log.read_text():
            started.extend(set(psutil.Process().children()) - others)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ensure_dependencies(node(log, "slow"), interrupt)
    assert [gone(npm.pid) for npm in started] == [True]
    assert folders(cache) == []


@pytest.mark.skipif(sys.platform == "win32", reason="a folder in use cannot be removed")
def test_the_run_after_a_killed_one_starts_afresh(log, cache):
    with subprocess.Popen([sys.executable, "-c", INSTALL, *node(log, "slow").npm]) as killed:
        until(log.read_text)
        (orphan,) = psutil.Process(killed.pid).children()
        killed.kill()
    try:
        folder = ensure_dependencies(node(log), print)
    finally:
        orphan.kill()
    assert font_path(folder).is_file()
    assert folders(cache) == [folder]


def test_a_cache_that_was_emptied_is_filled_again(log):
    dependencies_dir().mkdir(parents=True)
    (dependencies_dir() / "package.json").touch()
    assert font_path(ensure_dependencies(node(log), print)).is_file()


def test_a_cache_that_cannot_be_written_names_the_way_out(log, cache):
    cache.touch()
    with pytest.raises(TargetLost, match="Cannot install") as lost:
        ensure_dependencies(node(log), print)
    assert "BLACKBOX_CACHE_DIR" in lost.value.diagnostic.hint


def test_a_node_without_npm_names_the_extra():
    with pytest.raises(TargetLost, match="needs npm") as lost:
        ensure_dependencies(Node(Path("node"), ()), print)
    assert "`node` extra" in lost.value.diagnostic.hint
