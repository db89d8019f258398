"""What a newcomer types, and what blackbox answers."""

import json

import pytest

# A step, the text at the caret, and words of the message.
MISTAKES = [
    ("expect: {chat: ${x}}", "${x}", "a value with a variable needs quotes"),
    ("expect:\n    chat: [Shop] paid", "[Shop]", "'[Shop] paid'"),
    ("expect: {chat: [Shop] paid}", "[Shop]", "'[Shop] paid'"),
    ("click_chat: [Confirm]", "[Confirm]", "'[Confirm]'"),
    ("expect:\n    sidebar: Coins: 400", "Coins", "'Coins: 400'"),
    ("expect: {sidebar: Coins: 400, menu: open}", "Coins", "'Coins: 400'"),
    ("expect: {chat: {contains: 1,000}}", ",000", "cuts the number in two"),
    ("expect: {chat: [Paid 1,000 coins]}", ",000", "cuts the number in two"),
    ("expect: {chat: {contains: Hi, you}}", "you", "text with a comma needs quotes"),
    ("command：/shop", "command", "full-width colon"),
    ("expect：\n    chat: 你好", "：", "full-width colon"),
    ("click: {item: diamond，button: right}", ": right", "full-width comma"),
    ("click:\xa0{item: diamond}", "click", "no-break space"),
    ("say: a\nname:\xa0Shop", "\xa0", "ordinary space"),
    ("click: １１", "１１", "full-width characters"),
    ("never: {chat: {contains: “错误”}}", "“", "'错误'"),
    ("say: 'it's'", "'it", '"it\'s"'),
    ("say: %player%", "%", "'%player%'"),
    ("say: *hugs*", "*", "'*hugs*'"),
    ("say: 'open", "'", "never closed"),
    ("say: a\n// a comment\n- say: b", "//", "a comment starts with #"),
    ("say: a\n```", "```", "Markdown fence"),
    ("wait: 500", "500", "500ms"),
    ("clik: 1", "clik", "Did you mean 'click'?"),
    ("chat: Paid", "chat", "is a check"),
    ("command:/shop", "command", "needs a space"),
    ("expect:\n  chat: Paid", "chat", "Indent it"),
    ("say: a\n  expect: {chat: a}", "expect", "Start a new step"),
    ("say: a\n   timeout: 1s", "timeout", "same column"),
    ("expect: {chat: {matches: '(a'}}", "'(a", "not a regular expression"),
    ("include: [a.yaml]", "[", "names one file"),
    ("say: a\n---\nsteps: []", "steps", "second YAML document"),
]


@pytest.mark.parametrize(("step", "at_caret", "words"), MISTAKES)
def test_one_mistake_gives_one_message_with_its_place_and_a_fix(problems, step, at_caret, words):
    [problem] = problems(f"steps:\n- {step}\n")
    assert problem.position.source[problem.position.column - 1 :].startswith(at_caret)
    assert words in problem.render()
    assert problem.hint


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("expect:\n    chat: [Confirm]", "write '[Confirm]'"),
        ("never: {chat: {matches: '[Shop] failed'}}", r"write \[Shop\]"),
        ("expect:\n    chat: Order #5", "as a comment"),
        ("expect:\n    chat:\n      -Paid\n      -Thanks", "joins this line and the next"),
        ("command: /shop", "checks nothing"),
    ],
)
def test_what_is_valid_but_unlikely_gets_a_warning(validate, step, words):
    validate(f"steps:\n- {step}\n").expect(0, "Warning: test.yaml:", words)


def test_the_quoted_forms_load_without_a_word(validate):
    result = validate("""
        steps:
          - expect: {chat: ['[Shop] paid', '1,000', '“好”', 他说：“好”, {matches: '[a-z]'}], title: [a, b]}
          - expect: {sidebar: ["Coins: 400"], player: {near: {x: 1,y: 100,z: 200}}}  # A comment.
    """)
    assert result.output == "1 scenario is valid.\n"


def test_the_caret_counts_chinese_as_two_columns(validate):
    validate("steps:\n- click: {name: 钻石, buton: left}").expect(
        2, "test.yaml:2:21:", "  2 | - click: {name: 钻石, buton: left}\n    | " + " " * 22 + "^\n"
    )


def test_all_errors_of_a_file_show_together(problems):
    found = problems("""
        nmae: Shop
        steps:
          - clik: 1
          - say: ${one} and ${two}
          - click: {itme: diamond, name: "${three}"}
          - expect: {chat: a, chat: b}
          - repeat: 0
            steps:
              - say: ${four}
    """)
    assert [problem.position.line for problem in found] == [1, 3, 4, 4, 5, 5, 6, 7, 9]


def test_errors_of_all_files_show_together(project):
    project.write("blackbox.yaml", "timeout: 5")
    project.write("a.yaml", "steps: [")
    project.write("b.yaml", "steps: [wait: 1]")
    project.blackbox("validate", ".").expect(2, "blackbox.yaml:1:", "a.yaml:1:", "b.yaml:1:", "3 errors.")


@pytest.mark.parametrize(
    "scenario",
    [
        "var: {n: 1}\nsteps: [say: '${n}']",
        "vars: {n: }\nsteps: [say: '${n}']",
        "player: [bob]\nsteps: [{say: a, as: bob}]",
        "steps: [include: _missing.yaml, say: '${n}']",
        "steps: [{say: a, expect: {chat: {matches: '(?P<n>.+)'}}}, say: '${n}']",
        "steps: [{action: query_player_state, save: {n: x}, timeout: 5}, say: '${n}']",
        "steps: [screenshot: '${n}']",
        "cases: {a: {}, b: {}}\nsteps: [say: '${n}']",
        "timeout: ${n}\nsteps: [say: a]",
    ],
)
def test_an_error_has_no_follow_up_noise(problems, scenario):
    assert len(problems(scenario)) == 1


@pytest.mark.parametrize(
    "layout", [{}, {"indent": "\t"}, {"separators": (",", ":")}, {"ensure_ascii": False}]
)
def test_json_files_load(loaded, layout):
    steps = [{"say": "钻石💎/"}, {"run": ["echo", 1, 200]}]
    scenario = loaded(json.dumps({"steps": steps}, **layout), "test.json")
    assert [step.arguments for step in scenario.steps] == [steps[0], {"run": ["echo", "1", "200"]}]


def test_json_keeps_a_number_as_typed(loaded):
    assert loaded('{"steps": [{"say": 1.20}]}', "test.json").steps[0].arguments["say"] == "1.20"
