"""Describe what the player sees as a small JSON value for a model. Its size is bounded in any game."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from blackbox.agent.live import LivePlayer
from blackbox.agent.size_limit import fitted
from blackbox.agent.surroundings import targeted_block, terrain
from blackbox.agent.survival_state import daytime, survival_state
from blackbox.errors import Disconnected, StepFailed
from blackbox.game.model import TabList
from blackbox.game.player import Player
from blackbox.game.snapshot import take_snapshot
from blackbox.report.seen_text import alike, offer_line, stack
from blackbox.seen import Place, PlayerSnapshot, SeenBook, SeenDialog, SeenEntity, SeenItem, SeenStatus
from blackbox.text import plain

_CHAT_LINES = 12
_EVENTS = 3  # Of each kind.
_MOST_ENTRIES = 20  # Of a list that only the server limits, such as a dialog's buttons.
_HOTBAR_SLOTS = 9
_FULL_AIR = 300  # In ticks.
_COMPASS = ("south", "west", "north", "east")  # A yaw of 0 is south, and 90 is west.
_OF_OTHERS = ("name", "position", "health", "inventory", "menu", "sidebar", "chat", "disconnected")
_CHARACTERS_OF_OTHERS = 2500  # For each one.


def observe(live: LivePlayer, *, settles: bool = True) -> dict[str, Any]:
    """Without `settles` it leaves the session alone, so that another thread may be playing a step."""
    if settles:  # Otherwise the model would plan from the world as it was before its last step.
        live.session.settle()
    return fitted(_seen_by(live))


def observe_others(live: LivePlayer) -> dict[str, Any]:
    """The main things that each further player of the session sees, by role."""
    others = {role: _seen_by(live.view_of(role)) for role in live.usernames if role != live.engine.actor.role}
    brief = {
        role: fitted(_if_any({key: seen.get(key) for key in _OF_OTHERS}), _CHARACTERS_OF_OTHERS)
        for role, seen in others.items()
    }
    return _if_any({"your_other_players": brief})


def _seen_by(live: LivePlayer) -> dict[str, Any]:
    """Secrets are masked here, before a cut could hide one from the mask."""
    player = live.player
    try:
        world = _queried(player)
    except Disconnected as away:
        world = {"disconnected": away.diagnostic.title}
    snapshot = live.project.mask_snapshot(take_snapshot(player))
    own = {"name": player.find_name(), **_in_world(snapshot, snapshot.status)} if snapshot.status else {}
    seen = {**own, **world, **_if_any(_now_and_then(snapshot)), "chat": _texts(snapshot.chat[-_CHAT_LINES:])}
    if snapshot.status:
        seen |= survival_state(snapshot, snapshot.status, seen)
    masked: dict[str, Any] = live.project.mask(seen)
    return masked


def _queried(player: Player) -> dict[str, Any]:
    """The parts that a snapshot does not have."""
    facts = player.facts()  # This waits while a world loads.
    position, yaw, pitch = facts["position"], facts["yaw"], facts["pitch"]
    time_of_day, air = player.world()["time_of_day"], facts.get("air_supply", _FULL_AIR)
    always = {
        "facing": {"direction": _COMPASS[round(yaw / 90) % 4], "yaw": round(yaw), "pitch": round(pitch)},
        "experience": {"level": facts["level"], "progress": round(facts.get("experience_progress", 0), 2)},
        "time_of_day": time_of_day,
        "daytime": daytime(time_of_day),
        **({"air": air} if air < _FULL_AIR else {}),
        **terrain(player, position, yaw),
    }
    parts: dict[str, Callable[[], Any]] = {
        "targeted_block": lambda: targeted_block(player),
        "effects": lambda: _texts(f"{each.id} {each.level}" for each in player.effects()),
        "tab_list": lambda: _tab_list(player.tab_list()),
        "sign_prompt": lambda: _sign_prompt(player),
    }
    sometimes = {}
    for key, read in parts.items():
        with suppress(StepFailed):  # A part that this client cannot read must not cost the others.
            sometimes[key] = read()
    return always | _if_any(sometimes)


def _tab_list(tab_list: TabList) -> dict[str, Any]:
    return _if_any(
        {
            "header": plain(tab_list.header or ""),
            "footer": plain(tab_list.footer or ""),
            "players": _texts(each.display_name or each.name for each in tab_list.players),
        }
    )


def _sign_prompt(player: Player) -> dict[str, Any] | None:
    screen = player.screen()
    if screen.type != "sign":
        return None
    lines = player.block(screen.sign).lines if screen.sign else None
    return {"answer_with": "input", **_if_any({"lines": _texts(lines or ())})}


def _in_world(snapshot: PlayerSnapshot, status: SeenStatus) -> dict[str, Any]:
    menu, carried = snapshot.menu, Counter[str]()
    named = [item for item in snapshot.inventory if item.lore or not item.has_usual_name]
    for item in snapshot.inventory:
        carried[item.item] += item.count
    return {
        "position": snapshot.position and _place(snapshot.position),
        **{key: getattr(status, key) for key in ("health", "food", "game_mode", "dimension")},
        **_if_any(
            {key: getattr(status, key) for key in ("flying", "may_fly", "sleeping", "vehicle", "team")}
        ),
        "held": next(
            (item.item for item in snapshot.inventory if item.index == status.selected_slot), "empty"
        ),
        "selected_slot": status.selected_slot,
        "inventory": dict(carried),
        **_if_any(
            {
                "hotbar": {
                    str(item.index): item.item for item in snapshot.inventory if item.index < _HOTBAR_SLOTS
                },
                "named_items": [*map(_stack, alike(named))][:_MOST_ENTRIES],
            }
        ),
        "menu": menu
        and {"title": plain(menu.title), "type": menu.type, "slots": [*map(_stack, alike(menu.items))]},
        "sidebar": _texts(f"{plain(line)} {plain(value)}" for line, value in snapshot.sidebar_rows),
        "players": [_entity(entity) for entity in snapshot.entities if entity.type == "player"],
        "entities": [_entity(entity) for entity in snapshot.entities if entity.type != "player"],
    }


def _now_and_then(snapshot: PlayerSnapshot) -> dict[str, Any]:
    """The parts that are mostly empty, and are then left out."""
    title, first_line = snapshot.title, len(snapshot.chat) - _CHAT_LINES
    parts = [each for each in snapshot.chat_parts if each.line >= first_line]
    return {
        "dialog": snapshot.dialog and _dialog(snapshot.dialog),
        "book": snapshot.book and _book(snapshot.book),
        "offers": _texts(map(offer_line, snapshot.offers)),
        "cursor": snapshot.cursor and plain(stack(snapshot.cursor)),
        "title" if title and title.shown else "last_title": title
        and _texts(filter(None, (title.title, title.subtitle))),
        "last_action_bar": plain(snapshot.action_bar),
        "boss_bars": _texts(f"{bar.name} ({bar.percent:g}%)" for bar in snapshot.boss_bars),
        "last_sounds": _texts(snapshot.sounds[-_EVENTS:]),
        "last_particles": _texts(snapshot.particles[-_EVENTS:]),
        "last_toasts": _texts(snapshot.toasts[-_EVENTS:]),
        "last_plugin_messages": _texts(f"{m.channel} {m.text}" for m in snapshot.plugin_messages[-_EVENTS:]),
        "notes": _texts(snapshot.notes[-_EVENTS:]) if snapshot.status else [],
        "chat_hovers": _texts([hover for each in parts for hover in each.hovers][-_EVENTS:]),
        "chat_clicks": _texts([click for each in parts for click in each.clicks][-_EVENTS:]),
    }


def _if_any(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _texts(texts: Iterable[str]) -> list[str]:
    return [plain(text) for text in texts][:_MOST_ENTRIES]


def _place(place: Place) -> dict[str, float]:
    return {axis: round(value, 1) for axis, value in zip("xyz", place, strict=True)}


def _stack(equal: list[SeenItem]) -> dict[str, Any]:
    item, indexes = equal[0], [each.index for each in equal]
    details = {
        "name": not item.has_usual_name and plain(item.name),
        "lore": list(map(plain, item.lore)),
        "model": item.models and plain(item.models[0]),
    }
    return {
        "index": indexes if indexes[1:] else indexes[0],
        "item": item.item,
        "count": item.count,
    } | _if_any(details)


def _dialog(dialog: SeenDialog) -> dict[str, Any]:
    inputs = [
        _if_any(
            {
                "label": plain(each.label) or plain(each.key),
                "type": each.type,
                "options": _texts(each.options),
            }
        )
        for each in dialog.inputs[:_MOST_ENTRIES]
    ]
    return _if_any(
        {
            "title": plain(dialog.title),
            "text": _texts(dialog.text),
            "inputs": inputs,
            "buttons": _texts(dialog.buttons),
        }
    )


def _book(book: SeenBook) -> dict[str, Any]:
    shown = "".join(book.pages[book.page - 1 : book.page])
    return {
        "title": plain(book.title),
        "page": f"{book.page} of {len(book.pages)}",
        "text": plain(shown),
    } | _if_any({"links": _texts(link.text for link in book.links)})


def _entity(entity: SeenEntity) -> dict[str, Any]:
    name = plain(entity.text or entity.name)
    details = {
        "name_tag": plain(entity.name_tag) != name and plain(entity.name_tag),
        "item": entity.item and entity.item.item,
        "equipment": {worn_on: item.item for worn_on, item in entity.equipment.items()},
    }
    return {"type": entity.type, "name": name, **_place(entity.position)} | _if_any(details)
