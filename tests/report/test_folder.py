import pytest

from blackbox.errors import InvalidInput
from blackbox.report.folder import prepare, write_reports
from tests.report.samples import PICTURES, attempt, changed_picture, every_outcome, run_of, scenario

REPORTS = {"index.html", "junit.xml", "report.css", "report.js", "report.svg", "results.json"}


def contents(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def create(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("mine")


def test_a_new_folder_gets_the_reports_and_nothing_else(tmp_path):
    prepare(tmp_path / "a/b")
    write_reports(every_outcome(), tmp_path / "a/b")
    assert contents(tmp_path / "a/b") == REPORTS


def test_only_what_the_last_run_wrote_is_removed(tmp_path):
    kept = {"README.md", "pictures/holiday.png", "candidates/shop/open.png"}
    create(tmp_path, *kept, *PICTURES.values())
    write_reports(every_outcome(), tmp_path)
    prepare(tmp_path)
    assert contents(tmp_path) == kept
    assert not (tmp_path / PICTURES["diff"]).parent.exists()


@pytest.mark.parametrize(
    "name",
    [
        "candidates/a.png",
        "pictures/../candidates/a.png",
        "../outside.png",
        "{tmp}/outside.png",
        "pictures/\0",
    ],
)
def test_results_cannot_have_anything_but_pictures_removed(tmp_path, name):
    kept = {"reports/candidates/a.png", "reports/pictures/b.png", "outside.png"}
    create(tmp_path, *kept)
    picture = changed_picture(paths={"actual": name.format(tmp=tmp_path)})
    write_reports(run_of(scenario("Edited", attempt(picture))), tmp_path / "reports")
    prepare(tmp_path / "reports")
    assert contents(tmp_path) == kept


def test_results_that_were_cut_short_do_not_stop_the_next_run(tmp_path):
    write_reports(every_outcome(), tmp_path)
    (tmp_path / "results.json").write_bytes((tmp_path / "results.json").read_bytes()[:100])
    prepare(tmp_path)
    assert contents(tmp_path) == set()


@pytest.mark.parametrize("name", sorted(REPORTS))
def test_a_file_of_the_user_is_never_replaced(tmp_path, name):
    create(tmp_path, name)
    with pytest.raises(InvalidInput, match=f"{name} is not from blackbox"):
        prepare(tmp_path)
    assert (tmp_path / name).read_text() == "mine"


@pytest.mark.parametrize("folder", ["taken", "taken/reports"])
def test_a_folder_that_cannot_be_made_is_refused_before_the_run(tmp_path, folder):
    create(tmp_path, "taken")
    with pytest.raises(InvalidInput, match=f"Cannot write to .*{folder}") as refusal:
        prepare(tmp_path / folder)
    assert "--report-dir" in refusal.value.diagnostic.hint


def test_one_report_that_cannot_be_written_does_not_stop_the_others(tmp_path):
    (tmp_path / "junit.xml").mkdir()
    with pytest.raises(InvalidInput, match=r"Cannot write to .*junit\.xml"):
        write_reports(every_outcome(), tmp_path)
    assert contents(tmp_path) == REPORTS - {"junit.xml"}
