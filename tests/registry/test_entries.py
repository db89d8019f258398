"""The registry's entries are complete, agree with the schema, and are the only lists of their names."""

import ast
import inspect
from dataclasses import fields, replace

import pytest

from blackbox.registry import CHECKS, VERBS, check_table, control_verbs, player_verbs, skill_verbs
from blackbox.registry.traits import Effect
from blackbox.resources import PACKAGE_DIR, shipped_json
from blackbox.scenario.schema import SCENARIO, verb_schemas

DEFINITIONS = shipped_json(SCENARIO)["definitions"]
ENTRIES = [*player_verbs.ENTRIES, *skill_verbs.ENTRIES, *control_verbs.ENTRIES, *check_table.ENTRIES]


def test_the_schema_and_the_registry_name_the_same_verbs():
    assert set(verb_schemas()) == set(VERBS)
    assert set(VERBS) <= set(DEFINITIONS["step"]["properties"])


def test_the_schema_and_the_registry_name_the_same_checks():
    assert set(DEFINITIONS["checks"]["properties"]) - {"for"} == set(CHECKS)


def test_no_two_entries_share_a_name():
    """A scenario's `uses` holds the names of verbs and of checks in one set."""
    assert sorted(entry.name for entry in ENTRIES) == sorted(VERBS.keys() | CHECKS.keys())


@pytest.mark.parametrize(
    "entry", [entry for entry in ENTRIES if entry.function], ids=lambda entry: entry.name
)
def test_the_function_of_an_entry_loads_and_takes_the_right_arguments(entry):
    function = entry.load()

    assert function.__name__.rstrip("_") == entry.name
    assert len(inspect.signature(function).parameters) == (1 if entry.name in VERBS else 2)


@pytest.mark.parametrize(
    ("entry", "trait"),
    [
        pytest.param(entry, trait.name, id=f"{type(entry).__name__}-{trait.name}")
        for entry in (VERBS["click"], CHECKS["menu"])
        for trait in fields(entry)
    ],
)
def test_an_entry_without_one_of_its_traits_does_not_load(entry, trait):
    traits = {field.name: getattr(entry, field.name) for field in fields(entry)}
    assert type(entry)(**traits) == entry
    del traits[trait]

    with pytest.raises(TypeError, match=f"missing 1 required keyword-only argument: '{trait}'"):
        type(entry)(**traits)


def test_a_check_with_neither_a_function_nor_a_feed_does_not_load():
    with pytest.raises(TypeError, match="'menu' needs a function or a feed"):
        replace(CHECKS["menu"], function=None)


def test_the_verbs_that_play_other_steps_say_where_those_are():
    assert all((verb.effect is Effect.CONTAINER) == (verb.nested is not None) for verb in VERBS.values())


def keys_in(schema):
    """Every key that a value may have, at any depth."""
    found, pending, followed = set(), [schema], set()
    while pending:
        node = pending.pop()
        if "$ref" in node and node["$ref"] not in followed:
            followed.add(node["$ref"])
            pending.append(DEFINITIONS[node["$ref"].rpartition("/")[2]])
        found |= set(node.get("properties", ()))
        pending += [*node.get("anyOf", ()), *node.get("properties", {}).values()]
        pending += [node["items"]] if "items" in node else []
    return found


def test_the_keys_that_traits_name_are_in_the_schema():
    unknown = []
    for entry in ENTRIES:
        schema = DEFINITIONS["step" if entry.name in VERBS else "checks"]["properties"][entry.name]
        named = [*entry.ids, *getattr(entry, "address_keys", ())]
        named += [need.when for need in entry.client if isinstance(need.when, str)]
        unknown += [(entry.name, key) for key in named if key not in {entry.name, *keys_in(schema)}]

    assert unknown == []


def lists_of_names(source):
    """The lines with a literal that holds two verbs, or that holds names of the registry and nothing else.

    Checks are named after things of the game, so the same words also stand for those things: beside other
    words, in a `Literal` type, or as the two keys of a small dict.
    """
    tree = ast.parse(source)
    in_types = {node.slice for node in ast.walk(tree) if isinstance(node, ast.Subscript)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Tuple | ast.List | ast.Set | ast.Dict):
            parts, least = (node.keys, 3) if isinstance(node, ast.Dict) else (node.elts, 2)
            words = {part.value for part in parts if isinstance(part, ast.Constant)}
            only_names = len(words) >= least and words <= VERBS.keys() | CHECKS.keys()
            verbs = words & VERBS.keys()
            are_keys = verbs <= {"hover", "click", "input"} < words  # Also keys of `chat` and `dialog`.
            if (len(verbs) > 1 and not are_keys) or (only_names and node not in in_types):
                yield node.lineno


@pytest.mark.parametrize(
    "source",
    ['verb in ("dig", "place")', '{"run": 1, "wait": 2, "x": 3}', '{"chat", "log"}', '["restart", "log"]'],
)
def test_a_list_of_names_is_found(source):
    assert list(lists_of_names(source)) == [1]


def test_no_list_of_verbs_or_checks_stands_outside_the_registry():
    files = [
        path
        for path in PACKAGE_DIR.rglob("*.py")
        if not {"registry", "node"} & {*path.relative_to(PACKAGE_DIR).parts}
    ]
    # These modules write an `expect`, so they spell out a value for each check. No trait could replace that.
    files.remove(PACKAGE_DIR / "authoring" / "expectation.py")
    files.remove(PACKAGE_DIR / "authoring" / "picked_checks.py")
    # These list the page's controls and a snapshot's fields, some of which share their names with verbs.
    files.remove(PACKAGE_DIR / "ui" / "play" / "actions.py")
    files.remove(PACKAGE_DIR / "report" / "search_text.py")
    # This lists a project's folders, among them `build` and `run`.
    files.remove(PACKAGE_DIR / "authoring" / "plugin_project" / "source_files.py")
    found = [
        f"{path.relative_to(PACKAGE_DIR)}:{line}"
        for path in files
        for line in lists_of_names(path.read_bytes())
    ]

    assert len(files) > 100
    assert found == [], "Give the entries a trait in blackbox/registry/traits.py, and read that."
