"""Reading parameters as the mod does through Gson: leniently, and blind to names it does not know."""

import json
from pathlib import Path
from types import SimpleNamespace

from .replies import Failure

CATALOGUE = json.loads((Path(__file__).parents[3] / "schemas/actions.json").read_text("utf-8"))["actions"]

# Their executors have messages of their own for a bad value, or accept it.
SELF_CHECKED = {
    ("set_carried_item", "slot"), ("drop_inventory", "slot"), ("use", "slot"), ("click_slot", "mode"),
    ("query_inventory_slot", "slot"), ("query_held_item", "hand"), ("look_at_block", "face"),
    ("batch", "actions"),
}  # fmt: skip


def _coerce(value, kind):
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(value, dict):
        raise Failure("Exception: JsonObject")
    if isinstance(value, list):
        raise Failure(f"Exception: Array must have size 1, but has size {len(value)}")
    text = value if isinstance(value, str) else json.dumps(value)
    if kind == "string":
        return text
    if kind == "boolean":
        return text.lower() == "true"
    try:
        return float(text) if kind == "number" else int(value if isinstance(value, float) else text)
    except ValueError:
        raise Failure(f'Invalid params: For input string: "{text}"') from None


def _limit(name, value, spec):
    if "enum" in spec and value not in spec["enum"]:
        raise Failure(f"Invalid params: Invalid {name}: {value}")
    if "max_length" in spec and len(value) > spec["max_length"]:
        raise Failure(f"Invalid params: {name} too long: {len(value)} > {spec['max_length']}")
    if "minimum" in spec:
        value = type(value)(max(min(value, spec.get("maximum", value)), spec["minimum"]))
    return value


def _read(action, name, spec, value):
    kind = spec.get("type")
    if spec.get("ignored") or value is None:
        if spec.get("required"):
            prefix = "" if kind == "array" else "Invalid params: "
            raise Failure(f"{prefix}Missing required field: {name}")
        return spec.get("default")
    if kind != "array":
        value = _coerce(value, kind)
    elif not isinstance(value, list):
        raise Failure("Exception: com.google.gson.JsonPrimitive cannot be cast to com.google.gson.JsonArray")
    elif spec["items"] != "object":
        value = [_coerce(entry, spec["items"]) for entry in value]
    if spec.get("ignore_case"):
        value = value.upper() if spec["enum"][0].isupper() else value.lower()
    return value if (action, name) in SELF_CHECKED else _limit(name, value, spec)


def read_params(action, loader, given):
    entry = CATALOGUE[action]
    specs = entry["params"] | entry.get("overrides", {}).get(loader, {})
    return SimpleNamespace(
        **{name: _read(action, name, spec, given.get(name)) for name, spec in specs.items()}
    )
