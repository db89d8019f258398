"""Validate a step's arguments and convert them to their types.

This happens at load as far as the variables are known, and again when a step with variables is played.
"""

from collections.abc import Mapping
from typing import Any

from blackbox.client.capabilities import capabilities_of
from blackbox.file_names import why_not_inside
from blackbox.registry import VERBS
from blackbox.registry.traits import Value
from blackbox.scenario import limits
from blackbox.scenario.action_rules import checked_action
from blackbox.scenario.check_rules import validate_checks, validate_matchers
from blackbox.scenario.client_gaps import gaps
from blackbox.scenario.coordinates import Origin, with_absolute
from blackbox.scenario.findings import Findings
from blackbox.scenario.plan_rules import validate_plan
from blackbox.scenario.schema import step_validator
from blackbox.scenario.step_doubts import raise_doubts
from blackbox.scenario.tree import KeyPath, Map
from blackbox.scenario.values import Unknown
from blackbox.scenario.variables import BadReference, Variables

_RECTANGLE = {"x", "y", "width", "height"}


def filled_in(
    written: Map, variables: Variables, role: str, bad_references: list[BadReference] | None = None
) -> dict[str, Any]:
    """Return the step with its variables filled in. The step's `as` decides who `${player}` is."""
    if "as" in written:
        named = variables.expand({"as": written["as"]}, role, bad_references)["as"]
        role = named if isinstance(named, str) and named in variables.usernames else role
    values: dict[str, Any] = variables.expand(written, role, bad_references)
    return values


def expanded(written: Map, variables: Variables, role: str, findings: Findings) -> dict[str, Any] | None:
    """Fill in the variables of a step that is about to play. Report a bad reference and return None."""
    try:
        return filled_in(written, variables, role)
    except BadReference as bad:
        findings.error(bad.title, written.locate(bad.path), bad.hint)
        return None


def checked_arguments(
    verb: str,
    values: Mapping[str, Any],
    written: Map,
    findings: Findings,
    client: str | None = None,
    origin: Origin | None = None,
) -> dict[str, Any] | None:
    """Return the typed arguments, or None if the schema refuses them.

    With `client`, a client of the catalogue, also report what that client cannot do.
    """
    values = with_absolute(verb, values, written, findings, origin)
    arguments, problems = step_validator(verb).check(values, written)
    if problems:
        findings.add(*problems)
        return None
    validate_matchers(arguments, written, findings)
    raise_doubts(verb, arguments, written, findings)
    if client:
        platform = client.partition("-")[0]  # The catalogue names a client as in `fabric-1.21.11`.
        for gap in gaps(verb, arguments, capabilities_of(platform)):
            findings.error(gap.title, written.locate(gap.path), gap.hint)
    value = arguments[verb]
    if isinstance(value, Unknown):
        return arguments
    match VERBS[verb].value:
        case Value.RAW_ACTION:
            return checked_action(arguments, written, (), client, findings)
        case Value.CHECKS:
            validate_checks(verb, value, written, findings)
        case Value.CHAT_LINE | Value.COMMAND_LINE:
            _validate_chat(verb, value, written, findings)
        case Value.SLOT if isinstance(value, dict) and value.keys() <= {"button", "in"}:
            hint = "Add `index`, `item`, `name` or `lore`."
            findings.error(f"This {verb} names no slot", written.locate((verb,)), hint)
        case Value.PLAN if isinstance(value, dict):
            validate_plan(verb, value, written, findings)
        case Value.SERVER_FILE:
            _validate_file(verb, value, written, findings)
        case Value.SCREENSHOT if isinstance(value, dict):
            validate_areas(value, written, (verb,), findings)
    return arguments


def _validate_chat(verb: str, text: str, written: Map, findings: Findings) -> None:
    position = written.locate((verb,))
    is_command = VERBS[verb].value is Value.COMMAND_LINE
    if "\n" in text.strip() or "\r" in text.strip():
        findings.error(f"One {verb} is one line", position, "Give each line a step of its own.")
    elif not is_command and text.lstrip().startswith("/"):
        title = "A line that starts with / is a command on 1.12.2 and plain chat on 1.21"
        findings.error(title, position, "Use `command:` for a command.")
    elif is_command and not text.strip(" /\n"):
        findings.error("The command is empty", position, "Write it as a player would type it: /shop.")


def _validate_file(verb: str, options: Mapping[str, Any], written: Map, findings: Findings) -> None:
    if len(options.keys() & {"write", "set"}) != 1:
        hint = "Give `write` for the file's whole text, or `set` for some keys of a YAML file."
        findings.error(f"A {verb} step has either 'write' or 'set'", written.locate((verb,)), hint)
    path, changes = options["path"], options.get("set")
    if not isinstance(path, Unknown) and (reason := why_not_inside(path)):
        hint = "Write it from the server's folder, as in plugins/Shop/config.yml."
        findings.error(f"This path {reason}", written.locate((verb, "path")), hint)
    for key in changes if isinstance(changes, dict) else ():
        names = key.split(".")
        if not all(names) or len(names) > limits.NESTING:
            hint = f"Write up to {limits.NESTING} names with one dot between them, as in prices.diamond."
            findings.error(f"'{key}' is not the path of a key", written.key_position(verb, "set", key), hint)


def validate_areas(options: Mapping[str, Any], written: Map, at: KeyPath, findings: Findings) -> None:
    """Report a screenshot's `region` or `mask` that is neither one slot nor a whole rectangle."""
    masks = options["mask"] if isinstance(options.get("mask"), list) else []
    areas: list[tuple[Any, KeyPath]] = [(options.get("region"), (*at, "region"))]
    areas += [(mask, (*at, "mask", index)) for index, mask in enumerate(masks)]
    for area, path in areas:
        if isinstance(area, dict) and area.keys() not in ({"slot"}, _RECTANGLE):
            hint = "Give either `slot`, or all of x, y, width and height."
            findings.error("This is neither a slot nor a rectangle", written.locate(path), hint)
