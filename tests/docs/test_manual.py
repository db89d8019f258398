"""The manual stays true: its examples load, its reference covers the schemas, and its links work."""

import json
import re

import pytest

from blackbox.doubts import Doubt
from blackbox.registry import CHECKS, VERBS
from blackbox.resources import shipped_json
from blackbox.scenario import limits
from tests.docs.pages import PAGES, blocks_in, set_variables_of, text_of
from tests.project import REPO

SCENARIO = shipped_json("scenario.schema.json")


def examples():
    for page in PAGES:
        for number, block in enumerate(blocks_in(page), 1):
            yield pytest.param(block, id=f"{page}-{number}")


def validate(project, monkeypatch, block):
    set_variables_of(block, monkeypatch)
    for name in re.findall(r"include: ([\w./-]+)", block):
        project.write(name, "steps: [command: /login]")
    name = "blackbox.yaml" if block.startswith("# blackbox.yaml") else "example.yaml"
    if block.startswith("# scenarios/_"):  # An include gets its variables from the file that includes it.
        variables = dict.fromkeys(re.findall(r"\$\{(\w+)\}", block), "from-with")
        project.write("_included.yaml", block)
        block = f"- {json.dumps({'include': '_included.yaml', 'with': variables})}"
    # An example of a few steps need not check anything.
    is_part = re.match(r"(#.*\n)*- ", block)
    project.write(name, f"allow: [checks-nothing]\nsteps:\n{block}" if is_part else block)
    return project.blackbox("validate", name, "--strict")


@pytest.mark.parametrize("block", list(examples()))
def test_every_yaml_example_is_valid_and_has_no_doubt_unless_it_shows_one(project, monkeypatch, block):
    shown = re.match(r"# Doubt: (\S+)", block)
    result = validate(project, monkeypatch, block).expect(1 if shown else 0)
    assert re.findall(r"doubt: +(\S+)", result.output) == ([shown[1]] if shown else [])


def test_the_page_of_doubts_has_a_section_for_each_code_and_no_other():
    sections = re.findall(r"(?m)^### `(.*)`$", text_of("docs/reference/doubts.md"))
    assert sorted(sections) == sorted(Doubt)


def test_an_invalid_example_would_be_noticed(project, monkeypatch):
    validate(project, monkeypatch, "- clik: 1\n").expect(2)
    validate(project, monkeypatch, "# blackbox.yaml\nsrever: demo\n").expect(2)


def keys_of(schema):
    """Every key that the schema names, at any depth."""
    if isinstance(schema, list):
        return {key for part in schema for key in keys_of(part)}
    if not isinstance(schema, dict):
        return set()
    named = schema.get("properties", {})
    inside = [*named.values(), *(part for key, part in schema.items() if key != "properties")]
    return {*named, *keys_of(inside)} - {"$schema"}


def words_in_code(*pages):
    return {
        word
        for page in pages
        for code in re.findall("`([^`\n]+)`", text_of(page))
        for word in re.findall(r"\w+", code)
    }


VERB_PAGES = ("docs/reference/scenarios.md", "docs/reference/skills.md")


def first_column(*pages):
    cells = re.findall(r"^\| (`[^|]*) \|", "\n".join(map(text_of, pages)), re.MULTILINE)
    return {word for cell in cells for word in re.findall(r"`(\w+)`", cell)}


def test_the_reference_names_every_key_of_the_scenario_schema():
    pages = (*VERB_PAGES, "docs/reference/checks.md", "docs/reference/screenshots.md")
    assert keys_of(SCENARIO) - words_in_code(*pages) == set()


def test_the_manual_names_every_key_of_the_config_schema():
    pages = [page for page in PAGES if page.startswith("docs/")]
    assert keys_of(shipped_json("config.schema.json")) - words_in_code(*pages) == set()


def test_every_verb_and_check_has_a_row_of_its_own():
    assert set(VERBS) <= first_column(*VERB_PAGES)
    assert set(CHECKS) <= first_column("docs/reference/checks.md")


@pytest.mark.parametrize("page", [*VERB_PAGES, "docs/reference/checks.md"])
def test_the_reference_has_no_row_for_a_key_that_does_not_exist(page):
    assert first_column(page) - keys_of(SCENARIO) - set(shipped_json("actions.json")["actions"]) == set()


def test_the_stated_limits_are_the_real_ones():
    table = text_of("docs/reference/scenarios.md").partition("## Limits")[2]
    numbers = (limits.NESTING, limits.VALUES, limits.INCLUDE_DEPTH, limits.STEPS, limits.PATTERN_CHARACTERS)
    for stated in (f"{limits.FILE_BYTES // 2**20} MiB", *(f" {number:,} " for number in numbers)):
        assert stated in table


def links_in(page):
    """Each link to a file of the project, as the file's path and the anchor."""
    path = REPO / page
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        yield (path.parent / target).resolve() if target else path, anchor


def anchors_in(path):
    """The anchors that GitHub gives to a page's headings. A comment in a code block is no heading."""
    prose = re.sub(r"(?ms)^ *```.*?^ *```", "", text_of(path))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for path, anchor in links_in(page):
        assert path.exists()
        assert not anchor or anchor in anchors_in(path), path


def test_the_readme_links_to_every_page_of_the_docs():
    linked = {path for path, _ in links_in("README.md")}
    assert {path.resolve() for path in REPO.glob("docs/**/*.md")} - linked == set()
