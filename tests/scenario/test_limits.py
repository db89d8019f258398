"""Input past a limit is refused. benchmarks/limits.py measures how quickly."""

import pytest

from benchmarks.limits import OVERSIZED


@pytest.mark.parametrize("limit", OVERSIZED)
def test_input_past_a_limit_is_refused(project, limit):
    files, words = OVERSIZED[limit]
    for name, text in files().items():
        project.write(name, text.encode())
    project.blackbox("validate", "test.yaml").expect(2, words)


@pytest.mark.parametrize(
    "step",
    [
        "{repeat: 10000, steps: [say: a]}",
        "expect: {chat: {matches: " + "a" * 1000 + "}}",
        r"expect: {chat: {matches: '(?i)^(\d{1,3},)+\d{3} [(?R#]+\(?1(?:x)$'}}",
    ],
)
def test_input_within_the_limits_loads(validate, step):
    validate(f"steps:\n- {step}").expect(0)


@pytest.mark.parametrize("value", ["!!python/object/apply:os.mkdir [made]", "!!binary aGk=", "!include made"])
def test_tags_never_build_objects(project, validate, value):
    validate(f"steps:\n- say: {value}").expect(2, "as a tag")
    assert not (project.folder / "made").exists()
