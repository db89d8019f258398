"""The types of the values that blackbox reads from each reply. `client/shapes.py` explains the notation.

A value of another type would crash a step far from its cause, or make `never` pass on a reply that says
nothing. Values that nothing reads are left out, so that a newer mod may change them.
"""

from typing import Any

from blackbox.client.endpoint import Reply
from blackbox.client.shapes import Shape, finite, misfit
from blackbox.errors import TargetLost
from blackbox.text import quoted

_FARTHEST = 1e9  # The world ends at 30 million blocks.


def _coordinate(value: Any) -> bool:
    return finite(value) and abs(value) < _FARTHEST


def _scalar(value: Any) -> bool:
    return isinstance(value, str | int | float)


def _optional(shape: Shape, keys: str) -> dict[str, Shape]:
    return {f"{key}?": shape for key in keys.split()}


_POINT = {"x": _coordinate, "y": _coordinate, "z": _coordinate}
_ITEM = {
    "empty": bool,
    **_optional(str, "itemId nameFormatted nameExact wornOn unknownTooltipLines"),
    **_optional(bool, "named glint cooldown"),
    "loreExact?": [str],
    "models?": [_scalar],
    "head?": _optional(str, "name uuid texture"),
    "otherComponents?": dict,
    **_optional(int, "count variant"),
    "loreFormatted?": [str],
    "food?": {"points": int, "always": bool},
    "eatingSeconds?": finite,
    "components?": {
        "minecraft:custom_name?": str,
        "minecraft:lore?": [str],
        "minecraft:enchantments?": {"*": int},
        "minecraft:damage?": int,
        "minecraft:custom_data?": dict,
    },
}
_CONTAINER_STATE = {
    "open": bool,
    "windowId": int,
    "stateId": int,
    "slotCount?": int,
    "carriedItem?": _ITEM,  # Asking only whether a menu is open does not need it.
    **_optional(str, "title titleFormatted titleExact"),
}
_CONTAINER_SLOTS = {"windowId": int, "slots": {"*": _ITEM}}
_DIALOG = {
    "number": int,
    "type": str,
    "title": str,
    "body": [{"text": str, "item?": {"id": str, "count": int}}],
    "inputs": [{"key": str, "type": str, "label": str, "value": _scalar}],
    "buttons": [{"label": str, "tooltip": str}],
    "canEscape": bool,
    "holdsLogin": bool,
}
_LINE = {
    "timestamp": int,
    "plain": str,
    "type": str,
    **_optional(str, "formatted exact raw"),
    "hovers?": [str],
    "clicks?": [str],
}
_OBSTACLE = {"obstacle?": {"kind": str, "reason": str}}
_POINTER = _optional(finite, "mouseX mouseY")
_SAVED_PICTURE = {"filePath": str}

_SHAPES: dict[str, Shape] = {
    "/status": _optional(str, "platform username minecraftVersion"),
    "query_player_state": {
        **_POINT,
        "yaw": finite,
        "health": float,  # A faulty plugin can make it NaN in the game itself.
        "food": int,
        "gameMode": str,
        "dimension": str,
        "selectedSlot": range(9),
        "experienceLevel": int,
        "biome?": str,
        "vehicleId?": int,
        **_optional(float, "pitch maxHealth saturation absorption armorValue airSupply experienceProgress"),
        **_optional(bool, "onGround sneaking sprinting flying"),
    },
    "query_world_state": {
        "timeOfDay": int,
        "dimension": str,
        "worldTime?": int,
        "difficulty?": str,
        **_optional(bool, "raining thundering"),
    },
    "query_screen_state": {
        "screenType": str,
        "signEditor?": _POINT,
        **_optional(str, "screenClass title reason reasonExact details"),
    },
    "query_container_state": _CONTAINER_STATE,
    "query_container_slots": _CONTAINER_SLOTS,
    "query_window": {"state": _CONTAINER_STATE, "slots": _CONTAINER_SLOTS, "screenType": str},
    "query_inventory_slot": _ITEM,
    "query_snapshot": {"number": int, "parts": {"*": {"data?": dict, "error?": str}}},
    "query_slot_tooltip": {
        "empty": bool,
        **_optional(str, "itemId itemName"),
        "damage?": int,
        **_optional([str], "tooltipFormatted tooltipExact"),
    },
    "query_chat_history": {"messages": [_LINE]},
    "query_new_lines": {
        "messages": [{**_LINE, "number": int}],
        "newest": int,
        "missed": bool,
        "lost?": {"count": int, "error": str},
    },
    "query_new_events": {
        "series": [
            {
                "text": str,
                "numbers": [int],
                "timestamps": [int],
                "dropped": bool,
                "aliases?": [str],
                "pluginChannel?": str,
                "isCustom?": bool,
            }
        ],
        "newest": int,
        "missed": bool,
        "lost?": {"count": int, "error": str},
    },
    "query_event_support": {"version": str, "names?": [str], "unreachable?": str},
    "query_scoreboard": {
        "objectives": list,  # It tells a scoreboard without a sidebar from a reply without data.
        "playerTeam?": {"name": str},
        "sidebar?": {
            "displayName": str,
            **_optional(str, "displayNameFormatted displayNameExact"),
            "scores": [
                {
                    "name": str,
                    "value": int,
                    **_optional(str, "displayText displayTextFormatted displayTextExact"),
                    **_optional(str, "valueFormatted valueExact"),
                }
            ],
        },
    },
    "query_boss_bar": {
        "bossBars": [
            {"name": str, "percent": finite, "color": str, **_optional(str, "nameFormatted nameExact")}
        ]
    },
    "query_tab_list": {
        "players": [
            {
                "name": str,
                "gameMode": str,
                **_optional(str, "displayName displayNameFormatted displayNameExact"),
            }
        ],
        "total": int,
        **_optional(str, "header footer headerExact footerExact"),
    },
    "query_active_effects": {"effects": [{"id": str, "amplifier": int, "duration": int}]},
    "query_block_state": {
        "blockId": str,
        "properties": {"*": _scalar},
        "flattenedId?": str,
        **_optional([str], "lines linesExact"),
        "beingDug?": bool,
    },
    "query_nearby_entities": {
        "entities": [
            {
                **_POINT,
                "entityId": int,
                "type": str,
                "name": str,
                "distance": _coordinate,
                "health?": float,
                **_optional(str, "text textExact customName nameTag team"),
                **_optional(bool, "glowing invisible"),
                "item?": _ITEM,
                "equipment?": {"*": _ITEM},
            }
        ]
    },
    "query_cursor_state": _POINTER,
    "query_tooltip_state": {**_POINTER, "hoveredSlot?": int},
    "screenshot": _SAVED_PICTURE,
    "screenshot_tooltip": _SAVED_PICTURE,
    "click_chat_text": {"value?": str, "executed?": bool},
    "click_slot": {**_optional(bool, "sent reopening"), **_optional(int, "windowId stateId")},
    "click_entity": _OBSTACLE,
    "run_test": {**_optional(int, "passed failed"), "results?": [dict]},
    "query_entity_aim": {**_OBSTACLE, "protectedTicks": finite},
    "query_past_menus": {
        "menus": [{"screenType": str, "title": str, "titleExact?": str, "size": int, "opened": finite}]
    },
    "query_book": {
        "book?": {
            **dict.fromkeys(("title", "author"), str),
            "pages": [str],
            "page": int,
            "links": [{"page": int, "text": str, "action": str, "value": str}],
        }
    },
    "click_book_text": {"executed": bool},
    "query_offers": {
        "offers?": [{"cost": _ITEM, "secondCost": _ITEM, "result": _ITEM, "disabled": bool}],
        "fillsPayment": bool,
    },
    "query_commands": {"versionHasTree": bool, "commands?": [str]},
    "query_suggestions": {"suggestions": [str], "waiting": bool, "lacksTree": bool, "unknown?": str},
    "query_server_list": {"entry?": {"motd": str, **_optional(int, "online max")}},
    "query_dialog": {"dialog?": _DIALOG, "hasDialogs": bool},
    "query_past_dialogs": {"dialogs": [{"dialog": _DIALOG, "opened": finite}]},
    "answer_dialog": {"pressed": bool, "sent": bool},
    "query_dialog_commands": {"commands": [str]},
    "query_dropped_items": {"lying": [dict], "pickedUp": [dict], "players": [str]},
    "query_entity_deaths": {"entityIds": [int]},
    "query_decode_errors": {"errors": [str]},
    "query_blocks_around": {"blocks": {"*": [_POINT]}},
    "query_peepholes": {"holes": [[{"x": int, "y": int, "z": int, "tool": str}]]},
    "query_blocks_in_sight": {"blocks": [{"x": int, "y": int, "z": int, "risk": str}]},
    "query_pools": {"places": [{"x": int, "y": int, "z": int}]},
    "query_sources": {
        "sources": [
            {"x": int, "y": int, "z": int, "isUncovered": bool, "isShallow": bool, "isBesideObsidian": bool}
        ]
    },
    "use_bucket": {"used": bool},
    "query_surface": {"blocks": [{"x": int, "y": int, "z": int, "id": str, "solid": bool}]},
    "query_game_data": {
        "block?": {
            "needs": [str],
            "drops": [str],
            "ticks": {"*": lambda ticks: ticks is None or finite(ticks)},
        },
        "recipes?": [{"count": range(1, 100), "loose?": [[str]], "shape?": [list]}],
    },
    "query_body": {
        "mayFly": bool,
        "sleeping": bool,
        "timesInBed": int,
        "vehicle?": str,
        "peakY": finite,
        "rising": bool,
    },
    "query_route": {
        "hindrance": str,
        "status": str,
        "goal?": int,
        "cost": finite,
        "distance": finite,
        "start": {"x": int, "y": int, "z": int},
        "moves": [
            {
                "x": int,
                "y": int,
                "z": int,
                "builds": bool,
                "digs": [{"x": int, "y": int, "z": int, "tool": str}],
            }
        ],
    },
    "query_site": {
        "palette": [
            {"name": str, "kind": str, "top": finite, "isCube": bool, "isNatural": bool, "falls": bool}
        ],
        "blocks": [int],
    },
    "query_cubes": {"cubes": [str], "falling": [str]},
    "query_teleports": {"teleports": int},
    "query_arrivals": {"arrivals": int},
    "query_route_progress": {"progress": str},
    "query_step_on": {"progress": str, "touchedAt?": finite},
    "query_ticks": {"ticks": finite, "final": bool},
    "query_server_clock": {
        **dict.fromkeys(("canAsk", "answered", "countsTicks"), bool),
        **dict.fromkeys(("ticks", "silentMs", "stoppedMs", "worldTicks", "speed"), finite),
        "round": int,
    },
}


def checked(action: str, reply: Reply) -> Reply:
    """Return the reply. Raise TargetLost if it reports success, and its data has the wrong shape."""
    if reply.succeeded and (path := misfit(_SHAPES.get(action, {}), reply.data)) is not None:
        raise unknown_shape(action, reply.body, path)
    return reply


def checked_status(status: dict[str, Any]) -> dict[str, Any]:
    if (path := misfit(_SHAPES["/status"], status)) is not None:
        raise unknown_shape("/status", str(status), path)
    return status


def unknown_shape(action: str, body: str, path: str = "") -> TargetLost:
    return TargetLost(
        f"The client answered {action} in a shape that blackbox does not know",
        seen=(f"{quoted(path[1:])} is missing or has the wrong type, in " if path else "") + quoted(body),
        hint="`blackbox doctor` shows the mod's version; blackbox follows BlackBoxPro 2.2.4.",
    )
