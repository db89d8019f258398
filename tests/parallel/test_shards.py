"""`--shard I/N`."""

import shutil

import pytest

from tests.project import target_flags

PASSES = "steps: [expect: {menu: closed}]"
FILES = ["b.yaml", "B2.yaml", "a/z.yaml", "a-b/a.yaml", "商店.yaml"]


@pytest.fixture
def suite(project):
    for name in FILES:
        project.write(f"s/{name}", f"tags: [{'deep' if '/' in name else 'top'}]\n{PASSES}")
    project.write("s/cases.yaml", f"cases: {{y: {{}}, x: {{}}, z: {{}}}}\n{PASSES}")


def listed(project, *arguments):
    lines = project.blackbox("run", "--list", *arguments).expect(0).output.splitlines()
    return sorted(line.split("  ")[1] for line in lines)


@pytest.mark.parametrize("count", [1, 2, 3, 8])
def test_shards_cover_each_scenario_once_and_evenly(project, suite, count):
    shards = [listed(project, "s", "--shard", f"{index}/{count}") for index in range(1, count + 1)]
    assert sorted(name for shard in shards for name in shard) == listed(project, "s")
    assert max(map(len, shards)) - min(map(len, shards)) <= 1


def test_a_shard_is_the_same_in_another_checkout_however_its_files_are_named(
    project, suite, tmp_path, monkeypatch
):
    expected = ["B2", "b", "cases [z]"]
    assert listed(project, "s", "--shard", "1/3") == expected
    monkeypatch.chdir(shutil.copytree("s", tmp_path / "elsewhere"))
    assert listed(project, "cases.yaml", *reversed(FILES), ".", "--shard", "1/3") == expected


def test_filters_come_before_the_deal(project, suite):
    assert [listed(project, "s", "--tag", "deep", "--shard", f"{i}/2") for i in (1, 2)] == [["z"], ["a"]]


def test_last_failed_plays_all_the_failures_of_its_shard(project, clients):
    for name in "abcd":
        project.write(f"s/{name}.yaml", "steps: [{expect: {menu: open}, timeout: 0s}]")
    project.blackbox("run", "s", "--shard", "2/2", *target_flags(*clients("A"))).expect(1, "2 failed")
    assert listed(project, "s", "--shard", "2/2", "--last-failed") == ["b", "d"]


@pytest.mark.parametrize(
    ("shard", "message"),
    [("0/2", "not a shard"), ("3/2", "not a shard"), ("2", "not a shard"), ("9/9", "at most 8 shards")],
)
def test_a_shard_that_does_not_exist_is_bad_usage(project, suite, shard, message):
    project.blackbox("run", "s", "--list", "--shard", shard).expect(2, message)
