"""`stored/` is a project after a run on the demo server: results of format 1, a candidate of version 1.

Every release must read it. Never make it again: for a new format, add another folder.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.baselines.shop import run

STORED = Path(__file__).with_name("stored")
BASELINE = "scenarios/baselines/shop/vip/offer.headless.png"


@pytest.fixture(autouse=True)
def stored(project):
    shutil.copytree(STORED, project.folder, dirs_exist_ok=True)


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        return {(path, value)}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {leaf for key, part in parts for leaf in leaves(part, (*path, key))}


def test_report_carries_over_every_value_and_picture(project):
    project.blackbox("report", "reports", "--report-dir", "new").expect(1, "1 passed, 1 failed, 1 skipped")
    old, new = (json.loads(Path(name, "results.json").read_bytes()) for name in ("reports", "new"))
    assert old.pop("format") == 1 and leaves(old) <= leaves(new)
    pictures = list(STORED.glob("reports/pictures/*.png"))
    assert len(pictures) == 3
    assert all(Path("new/pictures", file.name).read_bytes() == file.read_bytes() for file in pictures)
    project.blackbox("approve", "--report-dir", "new").expect(0, f"Approved {BASELINE}")


def test_last_failed_plays_the_one_that_failed(project, mod):
    result = run(project, mod, "--last-failed").expect(1)
    assert [scenario["name"] for scenario in result.scenarios] == ["商店 [vip]"]


def test_approve_replaces_the_baseline_with_the_candidate(project):
    proposed = next(STORED.glob("reports/candidates/*.png")).read_bytes()
    assert Path(BASELINE).read_bytes() != proposed
    project.blackbox("approve", "--prune").expect(0, "Nothing to prune")
    project.blackbox("approve", "--list").expect(0, "scenarios/shop/vip/offer.headless  (changed)")
    project.blackbox("approve").expect(0)
    assert Path(BASELINE).read_bytes() == proposed
