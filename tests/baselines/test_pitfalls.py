"""Faults that users of other snapshot tools have reported."""

import pytest

from tests.baselines.shop import BASELINE, baselines, run, scenario


def test_a_missing_baseline_does_not_pass_on_retry(project, mod):
    project.write("scenarios/shop.yaml", scenario("open"))
    result = run(project, mod, "--retries", 1).expect(1, "has no baseline yet")
    assert [attempt["outcome"] for attempt in result.scenarios[0]["attempts"]] == ["failed", "failed"]
    assert baselines(project.folder) == []
    project.blackbox("approve").expect(0, BASELINE)
    run(project, mod).expect(0)


def test_a_stale_candidate_does_not_wait_to_be_approved(project, mod, changed):
    project.write("scenarios/shop.yaml", scenario("a", "b", "c"))
    run(project, mod).expect(0)
    project.blackbox("approve").expect(0, "Nothing to approve")


def test_a_filtered_run_does_not_erase_another_candidate(project, mod):
    project.write("scenarios/shop.yaml", scenario("open"))
    project.write("scenarios/other.yaml", scenario())
    run(project, mod).expect(1)
    run(project, mod, "-k", "other").expect(0)
    project.blackbox("approve").expect(0, BASELINE)
    run(project, mod).expect(0)


def test_pruning_does_not_delete_live_baselines(project, mod):
    for name in ("skipped", "early", "unselected"):
        project.write(f"scenarios/{name}.yaml", scenario("open"))
    run(project, mod).expect(1)
    project.blackbox("approve").expect(0)
    project.write("scenarios/skipped.yaml", scenario("open", top="skip: later"))
    project.write("scenarios/early.yaml", scenario("open", top="timeout: 0s").replace("Shop", "Bank"))
    assert run(project, mod, "scenarios/early.yaml", "scenarios/skipped.yaml").outcomes == [
        "failed",
        "skipped",
    ]
    project.blackbox("approve", "--prune").expect(0, "Nothing to prune")
    assert len(baselines(project.folder)) == 3


def test_names_do_not_collide_on_disk(project, mod):
    project.write("scenarios/a/shop.yaml", scenario("商店", "背包"))
    project.write("scenarios/b/shop.yaml", scenario("商店", slot=0))
    run(project, mod).expect(1)
    project.blackbox("approve").expect(0)
    assert baselines(project.folder / "scenarios") == [
        "a/baselines/shop/商店.mod.png",
        "a/baselines/shop/背包.mod.png",
        "b/baselines/shop/商店.mod.png",
    ]
    run(project, mod).expect(0)


@pytest.mark.parametrize("names", [("Shop", "shop"), ("a:b",), ("a?b",), ("con",)])
def test_names_that_would_collide_on_windows_are_refused(project, mod, names):
    project.write("scenarios/shop.yaml", scenario(*names))
    run(project, mod).expect(2, f"'{names[-1]}'", "Windows")
    assert mod.requests == []
