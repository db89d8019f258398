"""A player behind an endpoint: what it can be told to do, and what it sees."""

import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from blackbox.client.capabilities import Capability, ClientKind, capabilities_of
from blackbox.client.endpoint import Endpoint, Reply
from blackbox.errors import BlackboxError, StepFailed
from blackbox.game import dialects, local_state, mod_windows, reply_shapes, request_log
from blackbox.game.actions import NEED_A_LOADED_WORLD, Actions
from blackbox.game.failures import disconnection_error, is_outside_a_world, loading_error, reply_error
from blackbox.game.model import (
    Block,
    BossBar,
    Effect,
    Entity,
    Item,
    Line,
    Menu,
    PastMenu,
    Point,
    Screen,
    Sidebar,
    TabList,
)
from blackbox.game.screens import read_screen
from blackbox.game.spam import SpamCount

T = TypeVar("T")

JOIN_SECONDS = 30.0  # The mod's own limit.
HISTORY_PAGE = 100
MOST_ENTITIES = 100
MOST_LISTED_PLAYERS = 200
WORN_SLOTS = range(36, 41)  # The inventory slots from the boots to the helmet, then the off hand.

_LOADING_POLL_SECONDS = 0.05
_LEGACY_VERSION = re.compile(r"1\.(8|9|10|11|12)\b")


@dataclass(eq=False)
class Player:
    endpoint: Endpoint
    platform: str  # fabric, neoforge, forge, headless, or relay when the plugin hides which it is
    username: str | None = None
    game_dir: Path | None = None
    version: str | None = None  # The version of Minecraft, where it is known.
    font: Path | None = None  # The font in which blackbox draws this player's screenshots.
    last_sent: dict[str, float] = field(default_factory=dict)  # When each kind of action was last sent.
    spam: SpamCount = field(default_factory=SpamCount)
    on_send: Callable[[str, Mapping[str, Any]], None] | None = None
    join_seconds: float = JOIN_SECONDS  # How long a real client may take to load a world.
    sneaks_unseen: bool = False  # It has told the server that it sneaks, which its own state does not show.
    _legacy: bool | None = None
    _stalled_at: float = float("-inf")
    _last_window: Menu | None = None

    @property
    def kind(self) -> ClientKind:
        return ClientKind.HEADLESS if self.platform == ClientKind.HEADLESS else ClientKind.MOD

    @property
    def capabilities(self) -> frozenset[Capability]:
        return capabilities_of(self.platform)

    def can(self, capability: Capability) -> bool:
        return capability in self.capabilities

    @property
    def headless(self) -> bool:
        """Kept for Python programs. blackbox itself asks `can`."""
        return self.kind is ClientKind.HEADLESS

    @property
    def legacy(self) -> bool:
        """Whether the client plays 1.12.2 or older. The first use needs the player in a world."""
        if self._legacy is None:
            if self.can(Capability.JOIN_DETAILS):
                self.version = reply_shapes.checked_status(self.endpoint.status()).get("minecraftVersion")
                self._legacy = bool(_LEGACY_VERSION.match(self.version)) if self.version else None
            else:
                self._legacy = self.query("query_container_state", dialects.is_legacy)
        return bool(self._legacy)

    @property
    def do(self) -> Actions:
        """The player's actions, sent at once. Inside a step use `step.do`, which also keeps the pace."""
        return Actions(self.execute, self.refusal, self.capabilities)

    @property
    def name(self) -> str | None:
        """The player's name if it is known. `find_name` asks the client where it is not."""
        return self.username

    def find_name(self) -> str:
        """Return the player's name. If it is unknown, this asks the client, which must be in a world."""
        if self.username is None:
            listed = self.tab_list().players
            # No query gives the player's own name, but the mod files screenshots under it.
            self.username = listed[0].name if len(listed) == 1 else self._name_from_a_screenshot()
        return self.username

    def _name_from_a_screenshot(self) -> str:
        params = {"testId": f"blackbox-name-{time.time_ns()}"}
        return self.query("screenshot", lambda data: PurePosixPath(data["filePath"]).parts[-3], params)

    def execute(
        self,
        action: str,
        params: Mapping[str, Any] | None = None,
        *,
        delay_ms: int = 0,
        timeout: float = 0.0,
    ) -> Reply:
        """Send an action once, and return its reply even if that is a failure.

        The mod does not wait while the game loads a world, as after a respawn or a proxy's switch. It refuses
        what needs a player, and sends clicks that the server drops. So the waiting is done here.
        """
        if action in NEED_A_LOADED_WORLD:
            self.wait_until_loaded()
        reply = self._exchange(action, params, delay_ms, timeout)
        if is_outside_a_world(reply) and self.wait_until_loaded():
            return self._exchange(action, params, delay_ms, timeout)  # The first one had no effect.
        return reply

    def wait_until_loaded(self) -> bool:
        """Wait while a real client shows a loading screen. Return whether it then seems to be in a world."""
        if self.can(Capability.WORLD_CHANGES):
            return False
        # After a stall, the failure's snapshot and the teardown do not each wait as long again.
        has_just_stalled = time.monotonic() < self._stalled_at + self.join_seconds
        deadline = time.monotonic() + (0 if has_just_stalled else self.join_seconds)
        with request_log.recording(None):
            while (screen := self.screen()).type == "loading":
                if time.monotonic() >= deadline:
                    self._stalled_at = self._stalled_at if has_just_stalled else time.monotonic()
                    raise loading_error(self.join_seconds)
                time.sleep(_LOADING_POLL_SECONDS)
        return screen.type not in ("disconnected", "other")

    def _exchange(
        self, action: str, params: Mapping[str, Any] | None, delay_ms: int, timeout: float
    ) -> Reply:
        if self.on_send:
            self.on_send(action, params or {})
        started = time.perf_counter()
        reply = self.endpoint.execute(action, params or {}, delay_ms=delay_ms, timeout=timeout)
        request_log.record(action, params or {}, reply.body, time.perf_counter() - started)
        if reply.succeeded and not self.can(Capability.LOCAL_STATE):
            local_state.follow_up(self, action, params or {})
        return reply

    def send(self, action: str, params: Mapping[str, Any] | None = None, *, timeout: float = 0.0) -> Reply:
        """Send an action once, and raise the matching error if the client refuses it."""
        reply = self.execute(action, params, timeout=timeout)
        if not reply.succeeded:
            raise self.refusal(action, reply)
        return reply

    def query(
        self, action: str, read: Callable[[dialects.Data], T], params: Mapping[str, Any] | None = None
    ) -> T:
        """Send a query, and convert the data of its reply with `read`."""
        reply = reply_shapes.checked(action, self.send(action, params))
        try:
            return read(reply.data)
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
            raise reply_shapes.unknown_shape(action, reply.body) from None

    def refusal(self, action: str, reply: Reply) -> BlackboxError:
        """The error that a failure reply stands for."""
        return self.disconnection() if is_outside_a_world(reply) else reply_error(action, reply)

    def disconnection(self) -> BlackboxError:
        """The error that says why the player is not in a world."""
        return disconnection_error(self.screen())

    def in_world(self) -> bool:
        reply = self.execute("query_player_state")
        if not reply.succeeded and not is_outside_a_world(reply):
            raise self.refusal("query_player_state", reply)
        return reply.succeeded

    def facts(self) -> dict[str, Any]:
        """The player's health, food, position and so on, under the names that scenarios use."""
        return self.query("query_player_state", dialects.player_facts)

    def position(self) -> Point:
        return self.query("query_player_state", dialects.point)

    def world(self) -> dict[str, Any]:
        return self.query("query_world_state", dialects.world_facts)

    def arrivals(self) -> int:
        """How often the player has come into another world on this connection. It needs WORLD_CHANGES."""
        return self.query("query_arrivals", lambda data: int(data["arrivals"]))

    def teleports(self) -> int:
        """How often the server has set the player's position. It needs PATH_CONTROL."""
        return self.query("query_teleports", lambda data: int(data["teleports"]))

    def screen(self) -> Screen:
        return self.query("query_screen_state", read_screen)

    def window(self) -> tuple[Menu, bool]:
        """Return the open container or else the player's own inventory, and whether a screen shows it."""
        if self.can(Capability.WHOLE_WINDOW):
            window, shown = self.query("query_window", self._whole_window)
        else:
            window, shown = mod_windows.read_window(self)
            self._last_window = window
        # A book may cover a menu. A lectern's window, which has one slot, is a menu itself.
        return window, shown and not (window.type == "book" and len(window.slots) > 1)

    def _whole_window(self, data: dialects.Data) -> tuple[Menu, bool]:
        window = dialects.window(data["state"], data["slots"], data["screenType"], self.legacy)
        return window, data["state"]["open"] or data["screenType"] in mod_windows.OWN_INVENTORY_SCREENS

    def menu(self) -> Menu | None:
        window, shown = self.window()
        return window if shown else None

    def menus_since(self, time_of_day: float) -> list[PastMenu]:
        """The menus that were open at some moment from this `time.time()` on. It needs MENU_HISTORY."""
        return self.query("query_past_menus", dialects.past_menus, {"since": time_of_day * 1000})

    def detailed(self, item: Item, window_slot: int) -> Item:
        """The item with its normal name and its variant, which the mod only gives in the tooltip."""
        if item.name is not None and (item.legacy_id is None or item.variant is not None):
            return item
        return self._tooltip(window_slot, lambda tooltip: dialects.with_tooltip(item, tooltip), item)

    def tooltip(self, window_slot: int) -> list[str]:
        """The lines of a slot's tooltip, name first. An empty slot has none."""
        return self._tooltip(window_slot, dialects.tooltip_lines, [])

    def styled_tooltip(self, window_slot: int) -> list[str]:
        """The same lines with their exact colours, which the mod for 1.20 and later gives as JSON."""
        return self._tooltip(window_slot, dialects.styled_tooltip_lines, [])

    def _tooltip(self, window_slot: int, read: Callable[[dialects.Data], T], if_closed: T) -> T:
        slot = self._last_window.tooltip_slot(window_slot) if self._last_window else window_slot
        if slot is None:
            return if_closed
        try:
            return self.query("query_slot_tooltip", read, {"slot": slot})
        except StepFailed as error:
            if "out of range" not in error.diagnostic.seen:
                raise
            return if_closed  # The menu closed since it was read.

    def inventory_item(self, index: int) -> Item:
        return self.query(
            "query_inventory_slot", lambda data: dialects.item(data, self.legacy), {"slot": index}
        )

    def history(self, action: str, count: int = HISTORY_PAGE) -> list[Line]:
        return self.query(action, dialects.lines, {"count": count})

    def recent_lines(self, count: int = HISTORY_PAGE) -> list[Line]:
        """The newest lines of chat and of the action bar, oldest first."""
        return self.history("query_chat_history", count)

    def recent_chat(self, count: int = HISTORY_PAGE) -> list[Line]:
        """The chat lines among the newest `count` lines, which include the action bars. Oldest first."""
        return [line for line in self.recent_lines(count) if line.channel == "chat"]

    def sidebar(self) -> Sidebar | None:
        return self.query("query_scoreboard", dialects.sidebar)

    def boss_bars(self) -> list[BossBar]:
        return self.query("query_boss_bar", dialects.boss_bars)

    def tab_list(self) -> TabList:
        return self.query("query_tab_list", dialects.tab_list, {"limit": MOST_LISTED_PLAYERS})

    def effects(self) -> list[Effect]:
        return self.query("query_active_effects", dialects.effects)

    def block(self, place: Point) -> Block:
        return self.query(
            "query_block_state", lambda data: dialects.block(data, self.legacy), place._asdict()
        )

    def is_digging(self, place: Point) -> bool:
        """Whether the player is still at work on this block. It needs DIG_PROGRESS."""
        return bool(self.query("query_block_state", lambda data: data["beingDug"], place._asdict()))

    def entities(self, radius: float) -> list[Entity]:
        """The nearest entities in a box around the player. Some may be further away than the radius."""
        params = {"radius": radius, "limit": MOST_ENTITIES}
        return self.query("query_nearby_entities", lambda data: dialects.entities(data, self.legacy), params)
