"""The rules for the plan of a `build` step that the schema cannot express."""

from collections.abc import Mapping
from typing import Any

from blackbox.game.ids import vanilla_ids
from blackbox.registry.traits import IdKind
from blackbox.scenario import limits
from blackbox.scenario.findings import Findings
from blackbox.scenario.tree import AXES, KeyPath, Map
from blackbox.scenario.values import Unknown, is_number
from blackbox.text import did_you_mean

# In a row, these stand for a place that is left as it is. The wide ones line up with Chinese letters.
UNCHANGED = ". ．。\N{IDEOGRAPHIC SPACE}"


def validate_plan(verb: str, plan: Mapping[str, Any], written: Map, findings: Findings) -> None:
    if ("plan" in plan) == ("layers" in plan):
        hint = "Give `layers` and `key` for a plan of your own, or `plan: nether_portal`."
        findings.error(f"A {verb} step has either 'layers' or 'plan'", written.locate((verb,)), hint)
        return
    if "layers" in plan:
        needed, unused = [*AXES, "key"], ["axis"]
    else:
        is_placed = plan.keys() & {*AXES, "axis", "dig"}
        needed, unused = [*AXES] if is_placed else [], ["key"]
    for key in plan.keys() & unused:
        findings.error(f"This plan takes no '{key}'", written.key_position(verb, key), "Remove it.")
    if missing := [key for key in needed if key not in plan]:
        hint = "x, y and z are the plan's lowest north-west corner, and `key` gives a block for each letter."
        findings.error(f"This plan needs {', '.join(missing)}", written.locate((verb,)), hint)
    elif "layers" in plan:
        if isinstance(plan["key"], dict):
            _validate_key(plan["key"], written, (verb, "key"), findings)
        if isinstance(plan["layers"], list):
            _validate_layers(plan["layers"], plan["key"], written, (verb, "layers"), findings)


def _validate_key(key: Mapping[str, str], written: Map, at: KeyPath, findings: Findings) -> None:
    known = vanilla_ids(IdKind.BLOCKS)
    for letter, block in key.items():
        if len(letter) != 1 or letter in UNCHANGED:
            hint = "Use one character. A dot and a space always leave their place as it is."
            findings.error(f"'{letter}' cannot stand for a block", written.key_position(*at, letter), hint)
        elif not isinstance(block, Unknown) and ":" not in block and block.strip().lower() not in known:
            title = f"'{block}' is not among the game's blocks"
            findings.warn(title, written.locate((*at, letter)), did_you_mean(block, known))


def _validate_layers(layers: list[Any], key: Any, written: Map, at: KeyPath, findings: Findings) -> None:
    lists = {(*at, up): layer for up, layer in enumerate(layers) if isinstance(layer, list)}
    every_row = {(*path, south): row for path, layer in lists.items() for south, row in enumerate(layer)}
    rows = {path: row for path, row in every_row.items() if not isinstance(row, Unknown)}
    if numbers := [path for path in rows if is_number(written.at(path))]:
        for path in numbers:
            findings.error("YAML reads this row as a number", written.locate(path), "Put it in quotes.")
        return
    for sized, what, unit in ((lists, "layer", "rows"), (rows, "row", "letters")):
        first = len(next(iter(sized.values()), ""))
        for path, part in sized.items():
            if len(part) != first:
                title = f"This {what} has {len(part)} {unit}, and the first has {first}"
                findings.error(title, written.locate(path), "Write a dot for a place that stays as it is.")
    for path, row in rows.items() if isinstance(key, dict) else ():
        if letter := next((letter for letter in row if letter not in key and letter not in UNCHANGED), None):
            hint = f"Add it, as in `key: {{'{letter}': cobblestone}}`."
            findings.error(f"'{letter}' is not in the plan's key", written.locate(path), hint)
    count = sum(letter not in UNCHANGED for row in rows.values() for letter in row)
    if count > limits.PLAN_BLOCKS:
        title = f"This plan has {count} blocks, which is past the limit of {limits.PLAN_BLOCKS}"
        findings.error(title, written.locate(at), "Split it into several steps.")
    elif not count and len(lists) == len(layers) and rows == every_row:
        findings.error("This plan has no block", written.locate(at), "A dot leaves its place as it is.")
