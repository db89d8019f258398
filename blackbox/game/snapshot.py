"""Take the snapshot of what a player sees: one request on the headless client, and several on the mod."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from blackbox.client.capabilities import Capability
from blackbox.errors import Disconnected, Stalled, StepFailed, Unsupported
from blackbox.game import body, dialects, ids, seen_parts
from blackbox.game.books import open_book
from blackbox.game.dialogs import open_dialog
from blackbox.game.events import event_line
from blackbox.game.merchants import open_offers
from blackbox.game.model import OWN_WINDOW_SLOTS, Item, Menu
from blackbox.game.player import Player
from blackbox.game.seen_parts import text
from blackbox.game.snapshot_reply import SnapshotReply
from blackbox.seen import (
    ITEMS_PART,
    PlayerSnapshot,
    SeenBossBar,
    SeenItem,
    SeenMenu,
    SeenPluginMessage,
    SeenStatus,
    SeenTitle,
)
from blackbox.text import plain, shortened, styled_runs

ENTITY_RADIUS = 16.0
UNKNOWN_VEHICLE = "unknown"
_CHAT_LINES = 15
_MOST_ENTITIES = 10  # Of players, and as many of the others.
_CARRIED_SLOTS = 36
# Up to 1.13 the game opens a book and lists offers by these messages. The snapshot has what they show.
_SCREEN_CHANNELS = ("MC|BOpen", "MC|TrList", "minecraft:book_open", "minecraft:trader_list")
_SAME_TITLE_MS = 1000  # A subtitle that is drawn this close before a title belongs to it.
_SURROUNDINGS = _CHAT, _EVENTS, _ENTITIES = "the chat", "the sounds and other events", "the entities"
_NEEDED_TO_SEE = {
    Capability.DIALOGS: "dialogs",
    Capability.BOOK_TEXT: "the text of books",
    Capability.OFFERS: "offers",
    Capability.ITEM_COMPONENTS: "item models and components",
    Capability.TITLES: "titles",
    Capability.ALL_ACTION_BARS: "some action bars",
    Capability.BOSS_BARS: "boss bars",
    Capability.TEAM_PREFIXES: "team prefixes in the sidebar",
    Capability.EVENTS: "sounds, particles, toasts and plugin messages",
    Capability.ENTITY_LOOKS: "name tags and equipment",
    Capability.OWN_BODY: "whether the player may fly or sleeps",
}


def take_snapshot(
    player: Player, role: str = "", *, chat_lines: int = _CHAT_LINES, with_surroundings: bool = True
) -> PlayerSnapshot:
    """Secrets are not masked here: pass the result through `Project.mask_snapshot` before it is shown.

    The surroundings are the chat, the entities and the sounds and other events. A crowd makes them costly.
    """
    source = player
    if player.can(Capability.SNAPSHOTS):
        source = SnapshotReply.of(player, chat_lines=chat_lines, with_surroundings=with_surroundings)
    return _read(source, role, chat_lines, () if with_surroundings else _SURROUNDINGS)


def next_snapshot(
    player: Player, after: PlayerSnapshot, seconds: float, *, chat_lines: int = _CHAT_LINES
) -> PlayerSnapshot:
    """Wait at most a minute until the player sees something else. If the time runs out, `number` is the same.

    It needs SNAPSHOTS. Other threads may use the player meanwhile.
    """
    reply = SnapshotReply.of(player, after.number, seconds, chat_lines=chat_lines)
    return _read(reply, after.player, chat_lines)


def _read(player: Player, role: str, chat_lines: int, left_out: tuple[str, ...] = ()) -> PlayerSnapshot:
    snapshot = PlayerSnapshot(
        role, unseen=[what for need, what in _NEEDED_TO_SEE.items() if not player.can(need)]
    )
    snapshot.number = player.number if isinstance(player, SnapshotReply) else None
    for name, need, read in _parts(chat_lines):
        try:
            if name not in left_out and (need is None or player.can(need)):
                read(player, snapshot)
        except Disconnected:
            break
        except Stalled:
            snapshot.notes.append("The player is between worlds")
            break
        except (StepFailed, Unsupported) as error:
            # One part that cannot be read must neither cost the others nor look empty.
            snapshot.unseen.append(name)
            snapshot.notes.append(f"Cannot read {name}: {error.diagnostic.seen or error.diagnostic.title}")
    return snapshot


def _screen(player: Player, snapshot: PlayerSnapshot) -> None:
    screen = player.screen()
    snapshot.screen = screen.type
    if screen.reason:
        snapshot.notes.append(f"Disconnected: {screen.reason}")


def _decode_errors(player: Player, snapshot: PlayerSnapshot) -> None:
    errors = player.query("query_decode_errors", lambda data: list(data["errors"]))
    snapshot.notes += [f"A packet could not be decoded: {error}" for error in errors]


def _chat(player: Player, snapshot: PlayerSnapshot, most: int) -> None:
    lines = player.recent_lines()
    for index, line in enumerate([line for line in lines if line.channel == "chat"][-most:]):
        snapshot.chat.append(text(line.text))
        snapshot.chat_number = line.number or line.timestamp
        if parts := seen_parts.chat_parts(line, index):
            snapshot.chat_parts.append(parts)
    snapshot.action_bar = next((text(line.text) for line in lines[::-1] if line.channel == "action_bar"), "")


def _title(player: Player, snapshot: PlayerSnapshot) -> None:
    lines, is_shown = player.query("query_titles", lambda data: (dialects.lines(data), data["shown"]))
    if lines:
        # A subtitle joins the title that is on the screen, but a new title may have come without one.
        earliest = lines[-1].timestamp - _SAME_TITLE_MS if lines[-1].part == "title" else 0
        parts = {line.part: text(line.text) for line in lines if line.timestamp >= earliest}
        snapshot.title = SeenTitle(parts.get("title", ""), parts.get("subtitle", ""), is_shown)


def _events(player: Player, snapshot: PlayerSnapshot) -> None:
    events = player.query(
        "recent_events",
        lambda data: {kind: [event_line(kind, each, 0, 0) for each in data[kind]] for kind in data},
    )
    texts = {kind: list(dict.fromkeys(text(line.text) for line in lines)) for kind, lines in events.items()}
    snapshot.sounds, snapshot.particles, snapshot.toasts = texts["sound"], texts["particle"], texts["toast"]
    snapshot.plugin_messages = [
        SeenPluginMessage(line.plugin_channel, shortened(line.text))
        for line in events["plugin_message"]
        if line.plugin_channel not in _SCREEN_CHANNELS
    ]


def _dialog(player: Player, snapshot: PlayerSnapshot) -> None:
    if dialog := open_dialog(player):
        snapshot.dialog = seen_parts.dialog(dialog)


def _book(player: Player, snapshot: PlayerSnapshot) -> None:
    if book := open_book(player):
        snapshot.book = seen_parts.book(book)


def _offers(player: Player, snapshot: PlayerSnapshot) -> None:
    snapshot.offers = list(map(seen_parts.offer, open_offers(player) or ()))


def _status(player: Player, snapshot: PlayerSnapshot) -> None:
    facts = player.facts()
    snapshot.position = seen_parts.place(facts["position"])
    snapshot.status = status = SeenStatus(
        round(facts["health"], 2) if math.isfinite(facts["health"]) else 0,  # JSON has no NaN.
        **{key: facts[key] for key in ("food", "level", "game_mode", "dimension", "selected_slot")},
        flying=facts.get("flying", False),
    )
    if player.can(Capability.OWN_BODY):
        own = body.own_body(player)
        status.may_fly, status.sleeping, vehicle = own.may_fly, own.sleeping, own.vehicle
    else:
        vehicle = body.vehicle_type(player, facts.get("vehicle_id", -1)) or UNKNOWN_VEHICLE
    status.vehicle = "" if vehicle == body.NONE else vehicle


def _scoreboard(player: Player, snapshot: PlayerSnapshot) -> None:
    if sidebar := player.sidebar():
        snapshot.sidebar = list(map(text, [sidebar.title, *sidebar.lines]))
        shown = enumerate(sidebar.values or ())  # A bare score is left out: it mostly only orders the lines.
        values = ["", *(text(value) if row in sidebar.score_texts else "" for row, value in shown)]
        snapshot.sidebar_values = values if any(values) else []
    if snapshot.status and (team := body.own_team(player)) != body.NONE:
        snapshot.status.team = team


def _boss_bars(player: Player, snapshot: PlayerSnapshot) -> None:
    snapshot.boss_bars = [SeenBossBar(text(bar.name), bar.percent, bar.color) for bar in player.boss_bars()]
    if snapshot.boss_bars and not player.can(Capability.BOSS_BARS):
        snapshot.unseen.remove(_NEEDED_TO_SEE[Capability.BOSS_BARS])  # Only some builds of the mod miss them.


def _entities(player: Player, snapshot: PlayerSnapshot) -> None:
    found = player.entities(ENTITY_RADIUS)
    players = [entity for entity in found if entity.type == "player"][:_MOST_ENTITIES]
    others = [entity for entity in found if entity.type != "player"][:_MOST_ENTITIES]
    snapshot.entities = list(map(seen_parts.entity, sorted(players + others, key=lambda each: each.distance)))


def _items(player: Player, snapshot: PlayerSnapshot) -> None:
    window, is_shown = player.window()
    if is_shown:
        own = enumerate(window.slots[: window.size])
        items = [_menu_item(player, item, index) for index, item in own if item.count]
        snapshot.menu = SeenMenu(
            text(window.title), window.type, window.size, window.columns, items, window.rows
        )
    snapshot.cursor = seen_parts.item_or_none(window.cursor)
    carried = ((index, _inventory_item(player, window, index)) for index in range(len(OWN_WINDOW_SLOTS)))
    snapshot.inventory = [seen_parts.item(item, index) for index, item in carried if item.count]


def _inventory_item(player: Player, window: Menu, index: int) -> Item:
    at = OWN_WINDOW_SLOTS[index] if window.window_id == 0 else window.window_slot(index)
    if at >= len(window.slots) or (window.window_id and index >= _CARRIED_SLOTS):
        return player.inventory_item(index)
    item = window.slots[at]
    # On 1.12.2 the mod tells red wool from white only in the tooltip, which costs a request for each slot.
    return player.detailed(item, at) if item.legacy_id and ids.item_variants(item.legacy_id) else item


def _menu_item(player: Player, item: Item, index: int) -> SeenItem:
    colours = _tooltip_colours(player, item, index)
    detailed = seen_parts.item(player.detailed(item, index), index)
    name, *lore = (colours.get(line, line) for line in (detailed.name, *detailed.lore))
    return replace(detailed, name=name, lore=lore)


def _tooltip_colours(player: Player, item: Item, index: int) -> dict[str, str]:
    """Map each plain line of an item to its coloured form, which on 1.21 only the mod's tooltip has."""
    if (
        player.can(Capability.FORMATTED_TEXT)
        or player.legacy
        or not plain("".join((item.name or "", *item.lore)))
    ):
        return {}
    return {"".join(piece for piece, _, _ in styled_runs(line)): line for line in player.tooltip(index)}


def _parts(chat_lines: int) -> list[tuple[str, Capability | None, Callable[[Player, PlayerSnapshot], None]]]:
    """Outside a world, the reading ends at the first part that needs one."""
    return [
        ("the screen", None, _screen),
        ("the decoding errors", Capability.DECODE_ERRORS, _decode_errors),
        (_CHAT, None, partial(_chat, most=chat_lines)),
        ("the title", Capability.SNAPSHOTS, _title),
        (_EVENTS, Capability.SNAPSHOTS, _events),
        ("the dialog", Capability.DIALOGS, _dialog),
        ("the player's state", None, _status),
        (ITEMS_PART, None, _items),
        ("the book", Capability.BOOK_TEXT, _book),
        ("the offers", Capability.OFFERS, _offers),
        ("the sidebar", None, _scoreboard),
        ("the boss bars", None, _boss_bars),
        (_ENTITIES, None, _entities),
    ]
