import pytest

from tests.baselines.shop import baselines, contents, scenario

INCLUDES = """
vars: {lang: en}
steps:
  - {include: _shot.yaml, with: {what: sword}}
  - repeat: 2
    steps: [{include: _shot.yaml, with: {what: "bow-${lang}"}}]
teardown:
  - screenshot: {name: end, compare: false}
"""


@pytest.mark.parametrize(
    ("text", "kept", "deleted"),
    [
        (scenario("open"), ["open.mod", "open.1.12.2", "notes"], ["opened.mod", "vip/open.mod"]),
        (scenario("[a]", "1.20", "Shop"), ["[a].mod", "1.20.mod", "shop.mod"], ["a.mod", "1.2.mod"]),
        (scenario("open", top="requires: {client: headless}"), ["open.headless"], ["old.headless"]),
        (scenario("open", top="cases: {vip: {}, 新: {}}"), ["vip/open.mod", "新/open.mod"], ["old/open.mod"]),
        (scenario("menu-${lang}", top="vars: {lang: en}"), ["menu-en.mod", "menu-zh.mod"], ["old.mod"]),
        (scenario("${n}", top="cases: {vip: {n: a}}"), ["vip/a.mod", "vip/b.mod"], ["a.mod"]),
        (INCLUDES, ["the-sword.mod", "the-bow-en.mod", "the-bow-zh.mod", "end.mod"], ["the-axe.mod"]),
        (scenario(), [], ["open.mod"]),
    ],
    ids=["profiles", "odd names", "requires", "cases", "--var", "case variable", "includes", "none left"],
)
def test_only_what_the_scenario_cannot_mean_is_deleted(project, text, kept, deleted):
    project.write("scenarios/shop.yaml", text)
    project.write("scenarios/_shot.yaml", 'steps: [{screenshot: "the-${what}"}]')
    for name in kept + deleted:
        project.write(f"scenarios/baselines/shop/{name}.png", b"")
    listed = project.blackbox("approve", "--prune", "--list").expect(0).output
    assert listed.count("Would delete") == len(deleted)
    assert len(baselines(project.folder)) == len(kept + deleted)
    assert project.blackbox("approve", "--prune").expect(0).output == listed.replace(
        "Would delete", "Deleted"
    )
    assert baselines(project.folder) == sorted(f"scenarios/baselines/shop/{name}.png" for name in kept)


@pytest.mark.parametrize(
    "text", ["steps: [", "", scenario("${only_from_var}"), "steps: [include: _gone.yaml]"]
)
def test_a_scenario_that_does_not_load_keeps_all_its_own(project, text):
    project.write("scenarios/shop.yaml", text)
    project.write("scenarios/baselines/shop/any.mod.png", b"")
    gone = project.write("scenarios/baselines/gone/vip/open.mod.png", b"")
    project.blackbox("approve", "--prune").expect(0, "Kept scenarios/baselines/shop", "does not load")
    assert baselines(project.folder) == ["scenarios/baselines/shop/any.mod.png"]
    assert not gone.parent.parent.exists()


def test_a_path_limits_the_pruning(project):
    for name in ("a/shop", "a/bank", "b/shop"):
        project.write(f"{name}.yaml", scenario())
        project.write(name.replace("/", "/baselines/") + "/old.mod.png", b"")
    project.blackbox("approve", "--prune", "b", "typo").expect(2, "typo does not exist")
    project.blackbox("approve", "--prune", "a/shop.yaml").expect(0)
    assert baselines(project.folder) == ["a/baselines/bank/old.mod.png", "b/baselines/shop/old.mod.png"]
    project.blackbox("approve", "--prune", "b").expect(0)
    assert baselines(project.folder) == ["a/baselines/bank/old.mod.png"]


def test_other_files_and_what_lies_behind_links_are_kept(project, link):
    project.write("scenarios/shop.yaml", scenario())
    for name in (
        "scenarios/old.mod.png",
        "scenarios/baselines/shop/a.mod.txt",
        "web/baselines/home/a.mac.png",
    ):
        project.write(name, b"")
    far = project.write("../far/baselines/shop/old.mod.png", b"").resolve()
    project.write("../far/shop.yaml", scenario())
    project.write("scenarios/inner/shop.yaml", scenario())
    link(project.folder / "scenarios/baselines/shop/old.mod.png", far)
    link(project.folder / "scenarios/baselines/shop/vip", far.parent)
    link(project.folder / "scenarios/baselines/gone", far.parent)
    link(project.folder / "scenarios/inner/baselines", far.parents[1])
    link(project.folder / "scenarios/linked", far.parents[2])
    before = contents(project.folder.parent)
    project.blackbox("approve", "--prune", ".").expect(0, "Kept web/baselines", "Nothing to prune")
    assert contents(project.folder.parent) == before
