"""Ways in which YAML, or a test runner, loses what its author wrote."""

import pytest

from blackbox.scenario.values import as_text
from tests.project import target_flags

GOOD = "steps: [expect: {menu: closed}]"


@pytest.mark.parametrize("text", ["&aPaid 10 coins", "&aPaid", "&6&lShop", "&a购买成功"])
@pytest.mark.parametrize("form", ["steps:\n- expect:\n    chat: {}\n", "steps:\n- expect: {{chat: {}}}\n"])
def test_a_colour_code_is_not_lost_as_an_anchor(problems, form, text):
    [problem] = problems(form.format(text))
    assert f"'{text}'" in problem.hint
    assert problem.position.source[problem.position.column - 1] == "&"


def test_an_anchor_that_is_used_works(loaded):
    steps = loaded("steps:\n- &buy {click: 11, label: a}\n- *buy\n- {<<: *buy, label: b}").steps
    assert [(step.arguments["click"], step.arguments["label"]) for step in steps] == [(11, x) for x in "aab"]


@pytest.mark.parametrize(
    "matcher", ["", "''", "{}", "[]", "{contains: ''}", "{contains: }", "{contains: §a}"]
)
def test_an_empty_matcher_is_refused(problems, matcher):
    [problem] = problems(f"steps:\n- expect:\n    chat: {matcher}\n")
    assert problem.position.line == 3


def test_a_duplicate_key_gives_both_positions(validate):
    validate("steps:\n- expect: {chat: Paid, chat: Thanks}").expect(
        2, "test.yaml:2:24: 'chat' is given twice, first at line 2, column 12"
    )


@pytest.mark.parametrize("word", ["no", "off", "on", "Yes", "True", "NULL"])
def test_words_do_not_become_booleans(loaded, word):
    [step] = loaded(f"steps: [{{action: query_player_state, check: {{{word}: {word}}}}}]").steps
    assert step.arguments["check"] == {word: word}


@pytest.mark.parametrize("text", ["12:30", "010", "1.20", "2026-01-05", "0x1F", "1_000", "1e3", "+5", "true"])
def test_text_does_not_become_another_number(loaded, text):
    say, expect = loaded(f"steps:\n- say: {text}\n- expect:\n    chat: {text}").steps
    assert say.arguments["say"] == as_text(expect.arguments["expect"]["chat"]) == text


def test_numbers_are_decimal(loaded):
    click, expect = loaded("steps:\n- click: 010\n- expect:\n    inventory:\n      count: 1,000").steps
    assert (click.arguments["click"], expect.arguments["expect"]["inventory"]["count"]) == (10, 1000)


@pytest.mark.parametrize(
    ("step", "place", "hint"),
    [
        ("\t- say: a", "2:1", "Indent with spaces"),
        (r'- expect: {chat: {matches: "\d+"}}', "2:29", "single quotes"),
        (r'- expect: {chat: {matches: "\bok"}}', "2:28", "single quotes"),
    ],
)
def test_tabs_and_backslashes_get_a_specific_hint(validate, step, place, hint):
    validate(f"steps:\n{step}\n").expect(2, f"test.yaml:{place}:", hint)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_not_read_in_the_system_code_page(project, loaded, encoding):
    project.write("blackbox.yaml", "profile: 中文\r\n".encode(encoding))
    project.write("_part.yaml", "steps:\r\n- say: 你好\r\n".encode(encoding))
    scenario = loaded("name: 商店\r\nsteps:\r\n- include: _part.yaml\r\n".encode(encoding))
    said = scenario.steps[0].children[0].arguments["say"]
    assert (scenario.name, scenario.settings.profile, said) == ("商店", "中文", "你好")


@pytest.mark.parametrize("name", ["test.yaml", "_part.yaml", "blackbox.yaml"])
def test_a_file_in_gbk_is_told_to_be_saved_as_utf8(project, name):
    project.write("test.yaml", "steps: [include: _part.yaml]")
    project.write("_part.yaml", GOOD)
    project.write(name, "\nname: 商店\n".encode("gbk"))
    project.blackbox("validate", "test.yaml").expect(2, f"{name}:2:7:", "Save it as UTF-8")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["good.yaml", "broken.yaml"], "There is no verb 'clik'"),
        (["good.yaml", "god.yaml"], "Did you mean 'good.yaml'?"),
        (["good.yaml", "empty"], "There is no scenario in empty"),
        (["good.yaml", "-k", "nothing"], ""),
        (["good.yaml", "--tag", "nothing"], ""),
        (["_part.yaml"], ""),
    ],
)
def test_a_run_is_never_green_although_nothing_ran(project, mod, arguments, words):
    project.write("good.yaml", GOOD)
    project.write("_part.yaml", GOOD)
    project.write("broken.yaml", "steps: [clik: 1]")
    (project.folder / "empty").mkdir()
    project.blackbox("run", *arguments, *target_flags(mod)).expect(2, words)


def test_an_action_that_the_client_lacks_is_an_error_unless_skipped(validate):
    steps = "steps: [press: E]"
    validate(steps, "--client", "headless").expect(2, "test.yaml:1:")
    validate("requires: {client: mod}\n" + steps, "--client", "headless").expect(0)
