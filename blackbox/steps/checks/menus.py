"""Checks on the open menu and on the player's items."""

from collections.abc import Mapping
from typing import Any

from blackbox.scenario.values import spelled
from blackbox.steps.checks.verdict import Moment, Verdict
from blackbox.steps.items import describe_item, describe_slots, item_spec, match_item
from blackbox.steps.look import Look, Slot
from blackbox.steps.matchers import Captures, Kind, all_of, first, holds, match, match_any, near_miss
from blackbox.text import plain, quoted

_NO_MENU = "no menu is open"
_INVENTORY_KEYS = ("count", "gained", "of")


def menu(spec: Any, moment: Moment) -> Verdict:
    shown = moment.look.menu
    if shown is None:
        return Verdict(holds(spec == "closed"), _NO_MENU)
    seen = f"{shown.type} {quoted(plain(shown.title))}" + (f" with {shown.rows} rows" if shown.rows else "")
    if isinstance(spec, str):
        return Verdict(holds(spec == "open"), seen)
    facts = {
        "title": (shown.title, Kind.TEXT),
        "rows": (shown.rows, Kind.DATA),
        "type": (shown.type, Kind.ID),
    }
    captures = all_of(match(matcher, *facts[key]) for key, matcher in spec.items())
    return Verdict(captures, seen, near_miss(spec.get("title", {}), [shown.title]))


def _searched(spec: Mapping[str, Any], look: Look) -> tuple[list[Slot], str]:
    """The menu's slots that a check is about; if there are none, why."""
    slots = [slot for slot in look.menu_slots if spec.get("index", slot.index) == slot.index]
    return slots, _NO_MENU if look.menu is None else f"the menu has only slots 0 to {look.menu.size - 1}"


def slot(spec: Mapping[str, Any], moment: Moment) -> Verdict:
    look = moment.look
    slots, why_none = _searched(spec, look)
    matches = ((slot, match_item(spec, slot, look)) for slot in slots)
    found, captures = next(((slot, c) for slot, c in matches if c is not None), (None, None))
    hint = near_miss(spec.get("lore", {}), (line for slot in slots for line in slot.item.lore))
    return Verdict(
        captures, lambda: describe_slots([found] if found else slots, spec, look) if slots else why_none, hint
    )


def tooltip(spec: Mapping[str, Any], moment: Moment) -> Verdict:
    slots, why_none = _searched(spec, moment.look)
    tooltips = {slot.index: moment.look.player.tooltip(slot.index) for slot in slots if slot.item.count}
    seen = "\n".join(f"slot {index}: {spelled([*map(plain, lines)])}" for index, lines in tooltips.items())
    captures = first(match_any(spec["line"], lines) for lines in tooltips.values())
    return Verdict(captures, (seen or "no item, so no tooltip") if slots else why_none)


def held(spec: Any, moment: Moment) -> Verdict:
    return _one_item(item_spec(spec), moment.look.held, moment.look)


def cursor(spec: Any, moment: Moment) -> Verdict:
    on_cursor = Slot(0, moment.look.window.cursor, None)
    has_no_tooltip = on_cursor.item.count and on_cursor.item.name is None and "name" in item_spec(spec)
    verdict = _one_item(item_spec(spec), on_cursor, moment.look)
    blind = (
        "The mod gives the name of an item on the cursor only when it is renamed" if has_no_tooltip else ""
    )
    return Verdict(verdict.captures, verdict.seen, blind=blind)


def _one_item(spec: Mapping[str, Any], slot: Slot, look: Look) -> Verdict:
    return Verdict(match_item(spec, slot, look), lambda: describe_item(look.detailed(slot), spec))


def inventory(written: Any, moment: Moment) -> Verdict:
    spec = item_spec(written)
    wanted = {key: value for key, value in spec.items() if key not in _INVENTORY_KEYS}
    seats = [moment.session.seats[role] for role in spec["of"]] if "of" in spec else [moment.seat]
    looks = [moment.look_at(seat) for seat in seats]
    captures: Captures = {}

    def total(slots: list[Slot], look: Look) -> int:
        matches = [(slot, match_item(wanted, slot, look)) for slot in slots]
        captures.update(first(found for _, found in matches) or {})
        # Empty slots have nothing to add up, so `item: empty` counts them.
        return sum(slot.item.count or slot.index < 36 for slot, found in matches if found is not None)

    before = sum(total(seat.inventory_at_mark, look) for seat, look in zip(seats, looks, strict=True))
    now = sum(total(look.inventory, look) for look in looks)
    amounts = {"count": now, "gained": now - before}
    asked = {key: spec[key] for key in amounts if key in spec} or {"count": {"gte": 1}}

    def seen() -> str:
        change = f", {now - before:+} since the mark" if "gained" in spec else ""
        contents = (
            (f"{seat.role}:\n" if "of" in spec else "") + describe_slots(look.inventory, spec, look)
            for seat, look in zip(seats, looks, strict=True)
        )
        return "\n".join([f"{now} matching{change}; the inventory has:", *contents])

    fits = all(match(matcher, amounts[key]) is not None for key, matcher in asked.items())
    return Verdict(captures if fits else None, seen)
