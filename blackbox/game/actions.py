"""Everything that a player can be told to do, as typed methods that spell the requests.

`player.do` sends an action at once. `step.do` has the same methods, but sends through the step, which keeps
the pace, moves the mark and notes when it last acted. A method raises if the client refuses the action,
unless its name begins with `try_`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from blackbox.client.capabilities import Capability
from blackbox.client.endpoint import Reply
from blackbox.errors import BlackboxError
from blackbox.game import dialects
from blackbox.game.model import Button, Entity, Menu, Obstacle, Point
from blackbox.game.reply_shapes import checked

# The protocol's mode and button for each kind of click on a slot.
CLICKS = {
    "left": (0, 0),
    "right": (0, 1),
    "shift": (1, 0),
    "shift_right": (1, 1),
    **{f"key_{number}": (2, number - 1) for number in range(1, 10)},
    "offhand": (2, 40),
    "middle": (3, 2),
    "drop": (4, 0),
    "drop_stack": (4, 1),
    "double": (6, 0),
}
DRAG_MODE = 5
# The button that starts a drag of each kind. The next adds a slot to it, and the one after that ends it.
_DRAG_STARTS = {"left": 0, "right": 4, "middle": 8}
OUTSIDE_SLOT = -999  # The protocol's slot number for a click beside the menu.
STALE_STATE_ID = -1  # No window has it, so the server answers the click with all the slots and the cursor.

_DIG_ESTIMATE = re.compile(r"estimated (\d+) ticks")
# The mod's answers when it found nothing to click in the chat, and so did nothing.
_NOTHING_CLICKED = ("Chat entry not found", "Text not found in chat entry", "Matched text has no click event")


class Pace(StrEnum):
    """A kind of action that servers limit. The values are the keys of the `pace` setting."""

    CLICKS = "clicks"
    COMMANDS = "commands"


# Looked up by name, so that the raw `action` verb is paced as well.
PACE_OF_ACTION = {
    "click_slot": Pace.CLICKS,
    "container_transfer": Pace.CLICKS,
    "chat_command": Pace.COMMANDS,
    "chat_message": Pace.COMMANDS,
    "click_chat_text": Pace.COMMANDS,
    "answer_dialog": Pace.COMMANDS,
    "click_book_text": Pace.COMMANDS,
}

# From 1.21.4 on, the server drops what these send until the game has told it that the world has loaded.
NEED_A_LOADED_WORLD = frozenset(
    {
        *("break_block", "dig_start", "left_click", "place_block", "place_block_at", "open_container"),
        *("attack", "attack_entity", "interact_entity", "interact_entity_at"),
        *("use", "use_item", "drop_item", "drop_item_stack", "drop_inventory", "swap_hands", "batch"),
    }
)


class SlotClick(NamedTuple):
    was_sent: bool  # False if the server had replaced the menu, and the slot holds something else.
    menu_is_reopening: bool  # The server keeps opening the menu anew, so the click may still come too late.


class ChatClick(NamedTuple):
    not_found: str  # The client's message if it found nothing to click. Otherwise it is empty.
    command: str | None
    was_executed: bool


@dataclass(frozen=True, slots=True)
class Actions:
    _execute: Callable[[str, Mapping[str, Any]], Reply]
    _refusal: Callable[[str, Reply], BlackboxError]
    _capabilities: frozenset[Capability]

    def _send(self, action: str, **params: Any) -> Reply:
        reply = self._execute(action, params)
        if not reply.succeeded:
            raise self._refusal(action, reply)
        return checked(action, reply)

    def _try(self, action: str, **params: Any) -> bool:
        return self._execute(action, params).succeeded

    def hold_packets(self, *, hold: bool) -> None:
        """Keep back what the player sends, or let it all go in one piece."""
        self._send("hold_packets", hold=hold)

    # Chat

    def command(self, line: str) -> None:
        """Run a command, with or without its slash. The mod removes one slash, so //wand arrives whole."""
        self._send("chat_command", command=line if line.startswith("/") else f"/{line}")

    def say(self, message: str) -> None:
        self._send("chat_message", message=message)

    def click_chat(self, text: str, *, number: int | None = None, from_newest: int = 0) -> ChatClick:
        """Click text in the line with this number or, on a client without numbers, so many lines back."""
        line = {"index": from_newest} if number is None else {"number": number}
        reply = checked("click_chat_text", self._execute("click_chat_text", {"match": text, **line}))
        if reply.message.startswith(_NOTHING_CLICKED):
            return ChatClick(reply.message, None, was_executed=False)
        if not reply.succeeded:
            raise self._refusal("click_chat_text", reply)
        return ChatClick("", reply.data.get("value"), reply.data.get("executed") is True)

    # Menus and other screens

    def click_slot(self, window: Menu, slot: int | None, kind: str) -> SlotClick:
        """Click a slot. `kind` is a key of CLICKS.

        A client with WHOLE_WINDOW clicks in the menu that is open by then, if the slot still holds the same.
        """
        mode, button = CLICKS["left" if kind == "double" else kind]
        second = [(slot, *CLICKS[kind])] if kind == "double" else []
        return self._click_in_turn(window, [(slot, mode, button), *second])

    def drag(self, window: Menu, slots: Sequence[int], button: str) -> bool:
        """Spread the cursor's stack. Return False if the menu had been replaced, and nothing was sent."""
        start = _DRAG_STARTS[button]
        stages = [(OUTSIDE_SLOT, start), *((slot, start + 1) for slot in slots), (OUTSIDE_SLOT, start + 2)]
        return self._click_in_turn(window, [(slot, DRAG_MODE, stage) for slot, stage in stages]).was_sent

    def _click_in_turn(self, window: Menu, clicks: Sequence[tuple[int | None, int, int]]) -> SlotClick:
        """Send clicks, each a slot, a mode and a button. All go to the window that gets the first."""
        (slot, mode, button), *others = clicks
        predicts = Capability.LOCAL_STATE in self._capabilities
        ids = {"windowId": window.window_id, "stateId": window.state_id if predicts else STALE_STATE_ID}
        follow = {"follow": True} if Capability.WHOLE_WINDOW in self._capabilities else {}
        reply = self._send("click_slot", **ids, slot=slot, button=button, mode=mode, **follow)
        outcome = reply.data if follow else {}
        was_sent = outcome.get("sent") is not False
        ids = {key: outcome.get(key, value) for key, value in ids.items()}
        for slot, mode, button in others if was_sent else ():
            self._send("click_slot", **ids, slot=slot, button=button, mode=mode)
        return SlotClick(was_sent, bool(outcome.get("reopening")))

    def hover_slot(self, window: Menu, slot: int | None) -> None:
        self._send("hover_slot", windowId=window.window_id, slot=slot)

    def open_container(self, block: Point) -> None:
        self._send("open_container", **block._asdict())

    def open_inventory(self) -> None:
        self._send("open_inventory")

    def close_container(self) -> None:
        """Close the menu and tell the server. The pause menu stays open."""
        self._send("close_container")

    def close_screen(self) -> None:
        """Close any screen, without telling the server."""
        self._send("close_screen")

    def rename_in_anvil(self, name: str) -> None:
        self._send("rename_item", name=name)

    def select_trade(self, index: int) -> None:
        self._send("select_trade", selectedSlot=index)

    def click_book(self, page: int, text: str) -> bool:
        """Click a link of the open book. Return False for one that does nothing in the game."""
        return bool(self._send("click_book_text", page=page, text=text).data["executed"])

    def write_sign(self, sign: Point, lines: Sequence[str]) -> None:
        self._send("update_sign", **sign._asdict(), lines=lines)

    def press_key(self, key: str) -> None:
        self._send("key_press", key=key)

    def type_text(self, text: str) -> None:
        self._send("type_text", text=text)

    # The item in hand

    def select_hotbar_slot(self, index: int) -> None:
        self._send("set_carried_item", slot=index)

    def use_item(self, *, off_hand: bool = False) -> None:
        self._send("use_item", hand="off_hand" if off_hand else "main_hand")

    def use_bucket(self, place: Point) -> bool:
        """Fill or empty the held bucket there. Return False if it cannot be aimed. It needs PATH_CONTROL."""
        return bool(self._send("use_bucket", **place._asdict()).data["used"])

    def drop_item(self, *, whole_stack: bool) -> None:
        self._send("drop_item_stack" if whole_stack else "drop_item")

    # Moving

    def start_walking(self, goal: Point, ticks: int, *, parkour: bool = False) -> None:
        """Start a walk, which the client gives up after `ticks`. `parkour` needs PATH_CONTROL."""
        self._send("navigate_to", **goal._asdict(), timeout=ticks, **({"parkour": True} if parkour else {}))

    def start_walking_straight(self, goal: Point, ticks: int) -> None:
        """Start a walk that looks for no path."""
        self._send("player_move", **goal._asdict(), timeout=ticks)

    def start_stepping_on(self, block: Point) -> None:
        """Start a walk that ends where the player touches the block. It needs PATH_CONTROL."""
        self._send("step_on", **block._asdict())

    def start_following(self, places: Sequence[Point]) -> None:
        """Start a walk through these blocks, each next to the one before. It needs PATH_CONTROL."""
        self._send("follow_route", places=[place._asdict() for place in places])

    def start_building_footing(self, support: Point, face: str) -> None:
        """Start to place the held block on the block under the feet, or beside it. It needs PATH_CONTROL."""
        self._send("build_footing", **support._asdict(), face=face)

    def jump(self) -> None:
        self._send("jump")

    def try_jump(self) -> bool:
        return self._try("jump")

    def toggle_flight(self) -> None:
        """Tap the jump key twice. It needs OWN_BODY."""
        self._send("toggle_flight")

    def set_flying(self, flying: bool) -> None:
        self._send("player_abilities", flying=flying)

    def try_start_walking(self, goal: Point, ticks: int, *, within: float | None = None) -> bool:
        """Return whether there is a path. Only a client with PATH_CONTROL can stop `within` a distance."""
        nearness = {} if within is None else {"range": within}
        return self._try("navigate_to", **goal._asdict(), **nearness, timeout=ticks)

    def try_stop_walking(self) -> bool:
        return Capability.PATH_CONTROL in self._capabilities and self._try("stop_walking")

    def try_stand_still(self) -> bool:
        """End any walk and any dig."""
        return Capability.PATH_CONTROL in self._capabilities and self._try("stop_walking", digging=True)

    def look_at(self, point: Point) -> None:
        self._send("look_at", **point._asdict())

    def turn_head(self, yaw: float, pitch: float) -> None:
        self._send("player_look", yaw=yaw, pitch=pitch)

    def start_sneaking(self) -> None:
        """Most clients need another way: see `blackbox.game.sneaking`."""
        self._send("sneak_start")

    def try_stop_sneaking(self) -> bool:
        return self._try("sneak_stop")

    def try_hold_key(self, key: str, ticks: int) -> bool:
        """Hold a key down in the world. With 0 ticks, it is released."""
        return self._try("key_press", key=key, pressTicks=ticks)

    def try_send_input(self, *, sneak: bool) -> bool:
        """Tell the server which movement keys are down, without pressing them."""
        return self._try("player_input", sneak=sneak)

    def leave_bed(self) -> None:
        self._send("leave_bed")

    def respawn(self) -> None:
        self._send("perform_respawn")

    # Blocks

    def start_digging(self, block: Point) -> int:
        """Return how many ticks the client expects to need, or 0 if it does not say."""
        estimate = _DIG_ESTIMATE.search(self._send("break_block", **block._asdict()).message)
        return int(estimate[1]) if estimate else 0

    def right_click_block(self, block: Point, face: str = "up") -> None:
        """Use the block, or place the held item against this face of it."""
        self._send("place_block_at", **block._asdict(), face=face)

    def right_click_block_in_view(self, block: Point, face: str, *, off_hand: bool) -> None:
        """Click without turning the head."""
        self._send("place_block", **block._asdict(), face=face, hand="off_hand" if off_hand else "main_hand")

    def left_click_block(self, block: Point) -> None:
        place = block._asdict()
        if Capability.AIMING in self._capabilities:
            self._send("left_click", **place)
            return
        self._send("look_at_block", **place)
        self._send("dig_start", **place, face="up")
        self._send("dig_cancel", **place, face="up")
        self._send("swing_arm")

    # Entities

    def click_entity(self, entity: Entity, button: Button) -> Obstacle | None:
        """Aim and click, on a client with AIMING. If an obstacle is returned, nothing was sent."""
        return dialects.obstacle(self._send("click_entity", entityId=entity.entity_id, button=button).data)

    def attack(self, entity: Entity) -> None:
        """Hit an entity without checking that a player could."""
        self._send("attack", entityId=entity.entity_id)

    def try_attack(self, entity: Entity) -> bool:
        return self._try("attack", entityId=entity.entity_id)

    def interact(self, entity: Entity, *, legacy: bool = False) -> None:
        """Right-click an entity without checking that a player could."""
        self._send("look_at_entity", entityId=entity.entity_id)
        if entity.type == "armor_stand":
            # An armour stand answers only to a click that says where it was hit.
            # On 1.12.2 the mod takes that place in the world's coordinates.
            x, y, z = entity.position if legacy else (0, 0, 0)
            self._send("interact_entity_at", entityId=entity.entity_id, targetX=x, targetY=y + 1, targetZ=z)
        else:
            self._send("interact_entity", entityId=entity.entity_id)
