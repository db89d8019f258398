"""A fault strikes in the middle of a step, and the run must still end well."""

import threading
import xml.etree.ElementTree as ET

import psutil
import pytest

from tests.launch.waiting import gone, until


@pytest.fixture
def children():
    """The processes that this test has started, and theirs. None may outlive it."""
    before, seen = set(psutil.Process().children(recursive=True)), set()

    def census():
        seen.update(set(psutil.Process().children(recursive=True)) - before)
        return [child for child in seen if not gone(child.pid)]

    yield census
    try:
        until(lambda: not census())
    finally:
        for child in census():
            child.kill()


@pytest.fixture
def strike():
    """`strike(condition, fault)` does the fault once the condition holds, beside the run."""
    threads, struck = [], []

    def arm(condition, fault):
        threads.append(threading.Thread(target=lambda: struck.append((until(condition), fault()))))
        threads[-1].start()

    yield arm
    for thread in threads:
        thread.join()
    assert len(struck) == len(threads)


@pytest.fixture
def reported():
    """A run's outcomes, once all three reports are seen to be whole and to agree."""

    def outcomes(result):
        folder, scenarios = result.folder / "reports", result.scenarios
        cases = ET.parse(folder / "junit.xml").findall("testsuite/testcase")
        assert [case.find("error") is not None for case in cases] == [o == "error" for o in result.outcomes]
        page = (folder / "index.html").read_text(encoding="utf-8")
        assert page.rstrip().endswith("</html>") and all(one["file"] in page for one in scenarios)
        return result.outcomes

    return outcomes
