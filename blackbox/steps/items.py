"""Matching items, and saying what is in a slot."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from blackbox.errors import Unsupported
from blackbox.game.ids import item_variants, short_id
from blackbox.game.model import Item
from blackbox.scenario.values import spelled
from blackbox.steps.look import Look, Slot
from blackbox.steps.matchers import (
    Kind,
    Match,
    all_of,
    holds,
    match,
    match_any,
    match_id,
    match_paths,
    negates,
)
from blackbox.text import plain, quoted

_MOST_LISTED = 12


def item_spec(spec: Any) -> Mapping[str, Any]:
    return spec if isinstance(spec, dict) else {"item": spec}


def match_item(spec: Mapping[str, Any], slot: Slot, look: Look) -> Match:
    """An empty slot fits only a spec that asks for one."""
    if not slot.item.count:
        asks_for_empty = "item" in spec or "count" in spec
        if not asks_for_empty or spec.keys() & {"name", "lore", "enchantments", "data"}:
            return None
    # Cheap fields first: on the mod, an item's normal name and its variant cost a request each.
    return all_of(_FIELDS[key](spec[key], slot, look) for key in _FIELDS if key in spec)


def _id(matcher: Any, slot: Slot, look: Look) -> Match:
    item = slot.item
    if not item.count:
        # "Anything but a diamond" does not mean nothing at all.
        return None if negates(matcher) else match_id(matcher, "empty", "air")
    variants = item_variants(item.legacy_id).values() if item.legacy_id and item.variant is None else ()
    if len({match_id(matcher, variant, item.legacy_id) is None for variant in variants}) > 1:
        item = look.detailed(slot)
    return match_id(matcher, item.id, item.legacy_id)


def _name(matcher: Any, slot: Slot, look: Look) -> Match:
    name = look.detailed(slot).name if slot.item.name is None else slot.item.name
    return match(matcher, name, Kind.TEXT)


def _enchantments(wanted: Any, slot: Slot, look: Look) -> Match:
    if not isinstance(wanted, dict):
        wanted = dict.fromkeys(wanted if isinstance(wanted, list) else [wanted], {"gte": 1})  # noqa: RUF024
    levels = slot.item.enchantments
    return all_of(match(level, levels.get(short_id(name.lower()), 0)) for name, level in wanted.items())


def _data(wanted: Any, slot: Slot, look: Look) -> Match:
    if isinstance(wanted, dict):
        return match_paths(wanted, slot.item.data)
    if slot.item.legacy_id is None:
        raise Unsupported(
            "Only 1.12.2 has variant numbers",
            hint="Today's ids, such as red_wool, work on every version: use one as `item`.",
        )
    return holds(look.detailed(slot).variant == wanted)


_FIELDS: dict[str, Callable[[Any, Slot, Look], Match]] = {
    "count": lambda matcher, slot, _: match(matcher, slot.item.count),
    "lore": lambda matcher, slot, _: match_any(matcher, slot.item.lore),
    "enchantments": _enchantments,
    "item": _id,
    "name": _name,
    "data": _data,
}


def describe_item(item: Item, spec: Mapping[str, Any]) -> str:
    if not item.count:
        return "empty"
    parts = [f"{item.count} x {item.id}"]
    if item.name:
        parts.append(f"name {quoted(plain(item.name))}")
    if item.lore:
        parts.append(f"lore {spelled([plain(line) for line in item.lore])}")
    if item.enchantments:
        parts.append(f"enchantments {spelled(dict(item.enchantments))}")
    if "data" in spec:
        parts.append(f"data {spelled(dict(item.data) if isinstance(spec['data'], dict) else item.variant)}")
    return ", ".join(parts)


def describe_slots(slots: Iterable[Slot], spec: Mapping[str, Any], look: Look) -> str:
    """One slot is described even when it is empty; of several, the filled ones."""
    slots = list(slots)
    shown = slots if len(slots) == 1 else [slot for slot in slots if slot.item.count]
    lines = [f"slot {s.index}: {describe_item(look.detailed(s), spec)}" for s in shown[:_MOST_LISTED]]
    if len(shown) > _MOST_LISTED:
        lines.append(f"and {len(shown) - _MOST_LISTED} more")
    return "\n".join(lines) or "no items"
