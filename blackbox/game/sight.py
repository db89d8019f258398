"""A record of what a player sees, for a failure's report and for `inspect`."""

from blackbox.errors import Disconnected
from blackbox.game.components import coloured
from blackbox.game.model import Menu
from blackbox.game.player import Player
from blackbox.results import SeenItem, SeenMenu, Sight

_CHAT_LINES = 15


def look_around(player: Player, role: str) -> Sight:
    screen = player.screen()
    recent = [line for line in player.history("query_chat_history") if line.channel == "chat"][-_CHAT_LINES:]
    sight = Sight(
        role, screen.type, chat=[line.text if player.headless else coloured(line) for line in recent]
    )
    if screen.reason:
        sight.notes.append(f"Disconnected: {screen.reason}")
    if player.headless:
        errors = player.query("query_decode_errors", lambda data: list(data["errors"]))
        sight.notes += [f"A packet could not be decoded: {error}" for error in errors]
    try:
        x, y, z = (round(coordinate, 2) for coordinate in player.position())
        sight.position = (x, y, z)
        if menu := player.menu():
            sight.menu = _seen_menu(player, menu)
        if sidebar := player.sidebar():
            sight.sidebar = [sidebar.title, *sidebar.lines]
    except Disconnected:
        pass  # Outside a world there is only the screen and the chat.
    return sight


def _seen_menu(player: Player, menu: Menu) -> SeenMenu:
    items = []
    for index, item in enumerate(menu.slots[: menu.size]):
        if item.count:
            item = player.detailed(item, index)
            items.append(SeenItem(index, item.id, item.count, item.name or "", list(item.lore)))
    return SeenMenu(menu.title, menu.type, menu.size, menu.columns, items)
