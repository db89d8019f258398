"""Items and their tooltips, in both dialects."""

import json

from ..game.items import SWORD_DAMAGE
from ..game.text import english, first_color, namespaced, short, strip_codes
from .legacy import ENCHANTMENT_NUMBERS, old_item

LEVELS = {1: "I", 2: "II", 3: "III", 4: "IV", 5: "V"}


def item_id(client, item):
    return old_item(item.id)[0] if client.legacy else namespaced(item.id)


def tooltip_lines(item, legacy=False, advanced=False):
    """With § codes, the name first."""
    lines = [f"§o{item.name}§r" if legacy and item.name else item.label]
    lines += [f"{english(name)} {LEVELS.get(level, level)}" for name, level in item.enchantments.items()]
    lines += [f"§5§o{line}" if legacy else line for line in item.lore]
    if item.id in SWORD_DAMAGE:
        speed, damage = " 1.6 Attack Speed", f" {SWORD_DAMAGE[item.id]} Attack Damage"
        lines += (
            ["", "When in main hand:", speed, damage] if legacy else ["", "When in Main Hand:", damage, speed]
        )
    if advanced:
        lines.append(f"§8{old_item(item.id)[0] if legacy else namespaced(item.id)}")
    return lines


def _snbt(value):
    if isinstance(value, dict):
        keys = {key: key if key.isidentifier() else json.dumps(key, ensure_ascii=False) for key in value}
        return "{" + ",".join(f"{keys[key]}:{_snbt(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_snbt, value)) + "]"
    return f"{value:d}b" if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)


def _retyped(value):
    """1.21 prints each leaf, then tries the text as a number."""
    if isinstance(value, dict):
        return {key: _retyped(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_retyped(inner) for inner in value]
    text = f"{value:d}b" if isinstance(value, bool) else str(value)
    digits = text.removeprefix("-")
    return (
        int(text) if digits.isdecimal() else float(text) if digits.replace(".", "", 1).isdecimal() else text
    )


def _modern(item):
    components = {
        "custom_name": item.name and strip_codes(item.name),
        "lore": [strip_codes(line) for line in item.lore],
        "enchantments": {namespaced(name): level for name, level in item.enchantments.items()},
        "damage": item.damage if item.max_damage else None,
        "max_damage": item.max_damage or None,
        "custom_data": _retyped(item.data) or None,
    }
    changed = components | {"custom_data": item.data, "max_damage": None}
    patch = {namespaced(key): value for key, value in changed.items() if value}
    stack = {"count": item.count, "id": namespaced(item.id)}
    return components, _snbt({"components": patch} | stack if patch else stack)


def _legacy(item):
    display = {key: value for key, value in (("Lore", list(item.lore)), ("Name", item.name)) if value}
    ench = [
        {"lvl": lvl, "id": ENCHANTMENT_NUMBERS.get(short(name), 70)}
        for name, lvl in item.enchantments.items()
    ]
    tag = {key: value for key, value in (("ench", ench), ("display", display)) if value} | item.data
    components = {
        "custom_name": item.name,
        "lore": tooltip_lines(item, legacy=True)[1:] or None,
        "enchantments": {namespaced(name): level for name, level in item.enchantments.items()} or None,
        "damage": item.damage or None,
        "max_damage": item.max_damage if item.damage else None,
        "custom_data": tag or None,
    }
    return components, _snbt(tag) if tag else None


def item_json(client, item, *, with_nbt=False):
    if item is None:
        return {"empty": True}
    components, nbt = _legacy(item) if client.legacy else _modern(item)
    return {
        "empty": False,
        "itemId": item_id(client, item),
        "count": item.count,
        "components": {namespaced(key): value for key, value in components.items()},
        "nbt": nbt if with_nbt or client.legacy else None,
    }


def tooltip_json(client, item, advanced=False):
    lines = tooltip_lines(item, client.legacy, advanced)
    name, *rest = [{"text": strip_codes(line), "color": first_color(line), "italic": False} for line in lines]
    components = [{"text": "", "extra": [name], "color": "white", "italic": bool(item.name)}, *rest]
    return {
        "itemId": item_id(client, item),
        "itemName": client.styled(item.label),
        "count": item.count,
        "damage": item.damage or (old_item(item.id)[1] if client.legacy else 0),
        "maxDamage": item.max_damage,
        "tooltip": [strip_codes(line) for line in lines],
        "tooltipFormatted": lines,
        "tooltipJson": None if client.legacy else components,
    }
