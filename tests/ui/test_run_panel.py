"""The Tests tab in this process. The player is the test double, and the server a stand-in."""

import json
import re
import sys
import time
from contextlib import ExitStack
from html import unescape
from pathlib import Path

import pytest

from blackbox.errors import ExitCode, InvalidInput
from blackbox.files import write_atomically
from blackbox.ui.app import App
from blackbox.ui.panel import Args
from blackbox.ui.run.panel import RunPanel
from blackbox.ui.trace.panel import TracePanel
from tests.double import Mod
from tests.kept.commands import FAILING, jar, results, saying, starts, verdicts
from tests.kept.conftest import own_state_folder  # noqa: F401
from tests.servers.conftest import set_up, stand_in  # noqa: F401
from tests.ui.running import PATIENCE

pytestmark = pytest.mark.slow


class Tab:
    def __init__(self, app):
        self.app, self.panel = app, app.panel(RunPanel)

    def post(self, handler, **args):
        self.panel.handlers()[handler](Args(args))

    def text(self, region):
        return " ".join(unescape(re.sub("<[^>]*>", " ", self.app.updates.html(region))).split())

    @property
    def rows(self):
        found = re.findall(
            r'data-key="scenarios/(.*?)" data-status="(\w+)"( data-stale)?', self.app.updates.html("run-list")
        )
        return {unescape(key): f"stale {status}" if stale else status for key, status, stale in found}

    @property
    def verdict(self):
        return "".join(re.findall(r'data-status="(\w+)"', self.app.updates.html("run-summary")))

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline, (self.rows, self.text("run-summary"), self.text("run-detail"))
            time.sleep(0.01)

    def until_rows(self, rows):
        self.until(lambda: self.rows == rows and self.verdict != "running")

    def run(self, handler, **args):
        self.post(handler, **args)
        self.until(lambda: self.verdict != "running")
        return self.verdict


@pytest.fixture
def open_tab(project):
    with ExitStack() as stack:

        def start():
            tab = Tab(stack.enter_context(App(panels=[TracePanel, RunPanel])))
            tab.until(lambda: "Reading" not in tab.text("run-list"))
            return tab

        yield start


def save(name, content):
    """On a busy machine, the tab might otherwise read the file between its truncation and its content."""
    write_atomically(Path(name), content.encode() if isinstance(content, str) else content)


def configure(project, **keys):
    config = json.loads((project.folder / "blackbox.yaml").read_bytes())
    save("blackbox.yaml", json.dumps(config | {"settle": "0s"} | keys))


def test_a_skill_shows_its_progress_until_it_is_stopped(project, open_tab, server):
    server.join("Alex").teleport(2.5, 64, 0.5)
    with Mod(server, "neoforge-1.21.11") as mod:
        save("blackbox.yaml", json.dumps({"clients": [{"endpoint": mod.url}]}))
        project.write("scenarios/a.yaml", "steps:\n  - {follow: Alex, for: 9m}\n")
        tab = open_tab()
        tab.until_rows({"a.yaml": "new"})
        tab.post("one", file="scenarios/a.yaml")
        tab.until(lambda: all("2 blocks away" in tab.text(region) for region in ("run-list", "run-detail")))
        tab.post("stop")
        tab.until(lambda: tab.verdict == "stopped")


def test_the_list_follows_the_disk_and_the_filters(project, open_tab):
    save("blackbox.yaml", "server: {address: demo}")
    tab = open_tab()
    assert "There is no scenario yet" in tab.text("run-list")

    save("scenarios/商店 a.yaml", "name: <b>Buy\ntags: [shop]\ncases: {vip: {}}\n" + saying("a"))
    save("scenarios/b.yaml", "steps:\n  - include: _shared.yaml\n")
    tab.until_rows({"b.yaml": "invalid", "商店 a.yaml [vip]": "new"})
    assert "<b>Buy [vip]" in tab.text("run-list")
    save("scenarios/_shared.yaml", "steps:\n  - say: a\n  - comand: x\n")
    tab.until(lambda: "scenarios/_shared.yaml:3:5" in tab.text("run-detail"))
    assert tab.run("all") == "error"
    assert "Did you mean" in tab.text("run-summary")
    save("scenarios/_shared.yaml", saying("b"))
    tab.until_rows({"b.yaml": "new", "商店 a.yaml [vip]": "new"})

    tab.post("filter", text="BUY scenarios\\商店")
    assert list(tab.rows) == ["商店 a.yaml [vip]"]
    tab.post("filter", text="", tag="shop")
    assert list(tab.rows) == ["商店 a.yaml [vip]"]
    tab.post("filter", outcome="failed")
    for handler, args, refusal in [
        ("shown", {}, "no scenario to run"),
        ("failed", {}, "no scenario to run"),
        ("one", {"file": "blackbox.yaml"}, "not among the scenarios"),
        ("breakpoint", {"file": "scenarios/b.yaml", "line": 1}, "No step begins"),
        ("continue", {}, "No scenario is paused"),
    ]:
        with pytest.raises(InvalidInput, match=refusal):
            tab.post(handler, **args)
    tab.post("filter", tag="", outcome="")
    (project.folder / "scenarios/b.yaml").unlink()
    tab.until_rows({"商店 a.yaml [vip]": "new"})
    save("other/c.yaml", "name: Elsewhere\n" + saying("c"))
    save("blackbox.yaml", "server: {address: demo}\nscenarios: [other]")
    tab.until(lambda: "Elsewhere" in tab.text("run-list") and not tab.rows)


def test_verdicts_and_reports_are_those_of_the_command(project, stand_in, open_tab):  # noqa: F811
    stand_in()
    configure(project, strict=True, retries=1, setup=[{"console": "say shared"}])
    save("scenarios/doubtful.yaml", "steps: [{console: say a}]")
    save("scenarios/fails.yaml", FAILING)
    save("scenarios/passes.yaml", saying("c"))
    save("scenarios/skipped.yaml", "skip: later\n" + saying("d"))
    tab = open_tab()
    assert tab.run("all") == "failed"
    rows = {
        "doubtful.yaml": "failed",
        "fails.yaml": "failed",
        "passes.yaml": "passed",
        "skipped.yaml": "skipped",
    }
    assert tab.rows == rows
    from_the_page = verdicts(project)
    project.blackbox("run").expect(1, "that `blackbox ui` keeps")
    assert verdicts(project) == from_the_page
    tab.until_rows({name: f"stale {status}" for name, status in rows.items()})
    assert not tab.verdict
    assert tab.run("one", file="scenarios/fails.yaml") == "failed"

    tab.post("select", file="scenarios/fails.yaml")
    assert re.search("Expected .*nothing.* Seen ", tab.text("run-detail"))
    assert "scenarios/fails.yaml:2" in tab.text("trace-step")
    assert tab.run("one", file="scenarios/skipped.yaml") != "passed"
    assert tab.run("failed") == "failed"
    assert [one["name"] for one in results(project)["scenarios"]] == ["doubtful", "fails"]
    assert tab.panel.run_file(project.folder / "scenarios/passes.yaml").exit_code is ExitCode.PASSED
    with pytest.raises(InvalidInput, match="does not exist"):
        tab.panel.run_file(project.folder / "scenarios/gone.yaml")
    assert starts(project) == 1


def test_a_change_makes_results_stale_and_a_save_reruns_them(project, stand_in, open_tab):  # noqa: F811
    stand_in()
    configure(project)
    save("server/plugins/Shop.jar", jar("one"))
    save("scenarios/_shared.yaml", saying("one"))
    save("scenarios/a.yaml", "steps: [{include: _shared.yaml}]")
    save("scenarios/b.yaml", saying("b"))
    tab = open_tab()
    assert tab.run("all") == "passed"
    passed, stale = ({"a.yaml": status, "b.yaml": status} for status in ("passed", "stale passed"))

    save("scenarios/_shared.yaml", saying("two"))
    tab.until_rows(passed | {"a.yaml": "stale passed"})
    tab.until(lambda: tab.verdict == "stale")
    save("scenarios/_shared.yaml", saying("one"))
    tab.until_rows(passed)
    save("scenarios/baselines/b/menu.mod.png", b"")
    tab.until_rows(passed | {"b.yaml": "stale passed"})
    save("server/plugins/Shop.jar", jar("two"))
    tab.until_rows(stale)
    tab.until(lambda: starts(project) == 2)

    tab.post("rerun-on-save", on=True)
    configure(project, timeout="6s")
    tab.until_rows(passed)
    save("scenarios/b.yaml", FAILING)
    tab.until_rows(passed | {"b.yaml": "failed"})
    save("scenarios/_shared.yaml", saying("three"))
    tab.until(lambda: "1 other scenario has still not passed" in tab.text("run-summary"))
    assert tab.verdict == "failed"
    assert [one["name"] for one in results(project)["scenarios"]] == ["a"]
    assert starts(project) == 2
    open_tab().until_rows({"a.yaml": "stale passed", "b.yaml": "new"})


BUILD = """\
import pathlib, uuid, zipfile
with zipfile.ZipFile("libs/Shop.jar", "a") as jar:
    jar.writestr(uuid.uuid4().hex, "")
with open("builds", "a") as builds:
    builds.write(pathlib.Path("src/Shop.java").read_text())
"""


def test_a_source_is_built_for_its_rerun_and_the_new_jar_causes_no_other(project, set_up, open_tab):  # noqa: F811
    save("build.py", BUILD)
    save("src/Shop.java", "1")
    set_up.configure(before_start=[[sys.executable, "build.py"]])
    save("scenarios/a.yaml", "settle: 0s\nsteps: [console: say a]")
    tab, builds = open_tab(), project.folder / "builds"
    tab.post("rerun-on-save", on=True)
    save("src/Shop.java", "2")
    tab.until_rows({"a.yaml": "passed"})
    save("scenarios/b.yaml", "settle: 0s\nsteps: [console: say b]")
    tab.until_rows({"a.yaml": "passed", "b.yaml": "passed"})
    assert (builds.read_text(), len(set_up.starts)) == ("2", 1)

    assert tab.run("one", file="scenarios/a.yaml") == "passed"
    tab.until_rows({"a.yaml": "passed", "b.yaml": "stale passed"})
    assert (builds.read_text(), len(set_up.starts)) == ("22", 2)
    tab.post("rerun-on-save", on=False)
    save("src/Shop.java", "3")
    tab.until_rows({"a.yaml": "stale passed", "b.yaml": "stale passed"})


def test_a_paused_or_stopped_run_is_not_green(project, stand_in, open_tab, monkeypatch):  # noqa: F811
    monkeypatch.setenv("WORD", "hunter2")
    stand_in()
    configure(project)
    steps = "  - {console: 'say ${env.WORD}'}\n  - {console: say b, check: {output: b}}\n"
    save("scenarios/a.yaml", f"steps:\n{steps}")
    save("scenarios/b.yaml", "steps: [{expect: {chat: never}, timeout: 5m}]")
    save("scenarios/c.yaml", saying("c"))
    tab, a = open_tab(), {"file": "scenarios/a.yaml"}
    tab.post("breakpoint", **a, line=3)
    assert tab.run("one", **a) == "passed"
    save("scenarios/a.yaml", f"# The breakpoint moves with its step.\nsteps:\n{steps}")
    tab.until(lambda: tab.rows["a.yaml"] == "stale passed")

    tab.post("debug", **a)
    tab.until(lambda: "Paused before this step: console: say b" in tab.text("run-detail"))
    assert "hunter2" not in tab.text("run-list") + tab.text("run-detail")
    with pytest.raises(InvalidInput, match="under way"):
        tab.post("all")
    with pytest.raises(InvalidInput, match="is paused"):
        tab.panel.run_file(project.folder / "scenarios/c.yaml")
    tab.post("continue")
    tab.until(lambda: tab.verdict == "debugged")
    assert tab.rows["a.yaml"] == "debugged"
    assert "paused in the debugger" in (project.folder / "reports/index.html").read_text("utf-8")

    tab.post("all")
    tab.until(lambda: "expect:" in tab.text("run-list"))
    assert tab.run("stop") == "stopped"
    assert tab.rows == {"a.yaml": "passed", "b.yaml": "error", "c.yaml": "not_run"}
    assert results(project)["interrupted"]
