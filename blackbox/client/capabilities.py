"""What each kind of client can do and see. Code asks for a capability, and never which client it has."""

from enum import Enum, StrEnum, auto
from functools import cache


class ClientKind(StrEnum):
    """As `requires.client` and the default baseline profile spell it."""

    MOD = "mod"
    HEADLESS = "headless"


class Capability(Enum):
    KEYBOARD = auto()  # It can press keys and type into a screen.
    GAME_WINDOW = auto()  # It has a window to take screenshots of. Otherwise blackbox draws them.
    BOSS_BARS = auto()  # It reports the boss bars. The mod does so only on NeoForge.
    TITLES = auto()
    ALL_ACTION_BARS = auto()  # It also sees those that come in a packet of their own.
    TEAM_PREFIXES = auto()  # Sidebar lines include the prefix and suffix of their team.
    SIGN_TEXT = auto()
    BOOK_TEXT = auto()  # It reads the open book and clicks its links. The mod only tells that one is open.
    OFFERS = auto()  # It reads a merchant's offers.
    COMPLETIONS = auto()  # It reads the command list and tab completions.
    SERVER_LIST = auto()  # It pings the server as the multiplayer list does.
    HOLOGRAM_TEXT = auto()
    ENTITY_LOOKS = auto()  # It reports an entity's items, name tag, team, glow and invisibility.
    EVENTS = auto()  # It reports sounds, particles, toasts and plugin messages.
    TAB_LIST_HEADER = auto()  # It reports the header and the footer.
    FORMATTED_TEXT = auto()  # Chat lines and items keep their colours.
    ITEM_COMPONENTS = auto()  # It reports an item's model, glint, owner, cooldown and other components.
    ITEM_COLOURS = auto()  # Items may keep their colours, as they do on the mod for 1.12.2.
    NUMBERED_LINES = auto()  # Its history is read by line number, and not by the newest hundred.
    WHOLE_WINDOW = auto()  # One query gives a menu with its slots, and a click can follow a reopened menu.
    HELD_PACKETS = auto()  # It can send several actions in one piece.
    SNAPSHOTS = auto()  # One query gives all that the player sees, and can wait for the next change.
    MENU_HISTORY = auto()  # It lists the menus that were open, however briefly.
    LOADED_CHUNKS = auto()  # It tells a block that is not loaded from air.
    DECODE_ERRORS = auto()  # It lists the packets that it could not decode.
    SERVER_CLOCK = auto()  # It can ask the server whether it has caught up, and count its ticks.
    JOIN_DETAILS = auto()  # It reports the game's version, and why a login failed or a connection ended.
    BLOCK_SEARCH = auto()
    GAME_DATA = auto()  # It knows the game's recipes, and which tool a block needs.
    AIMING = auto()  # It knows hitboxes and lines of sight, and sends a whole click as the game does.
    DIG_PROGRESS = auto()  # It reports when a dig has ended.
    HELD_USE_KEY = auto()  # It can keep the use key down, as eating needs.
    LOCAL_STATE = auto()  # It changes its own slots and selection as the game does when it sends a packet.
    PATH_CONTROL = auto()  # A walk can end near its goal, and can be stopped.
    WORLD_CHANGES = auto()  # It waits by itself while a world loads, and closes its connection on leaving.
    SNEAKING = auto()  # Its action for sneaking reaches the server on every version, and shows in its state.
    OWN_BODY = auto()  # It knows whether the player may fly or sleeps, and every height that it has had.
    CHAT_BUTTONS = auto()  # It treats a button whose command has no slash as the game does.
    DIALOGS = auto()  # It reads and answers dialogs, and clicks chat buttons that have a custom action.
    JOIN_OPTIONS = auto()  # A join can choose its locale and its cookies, and decline resource packs.
    LISTED_PLAYERS = auto()  # Its tab list leaves out the players that the game does not list.


MOD_SEARCH_RADIUS = 8  # How far blackbox searches without BLOCK_SEARCH, at a request for each block.

_MOD = frozenset((Capability.KEYBOARD, Capability.GAME_WINDOW))


@cache
def capabilities_of(platform: str) -> frozenset[Capability]:
    """`platform` is what `/status` calls the client, such as `fabric`, `neoforge` or `headless`."""
    if platform == ClientKind.HEADLESS:
        return frozenset(Capability) - _MOD
    if platform in ("forge", "relay"):
        return _MOD | {Capability.ITEM_COLOURS}
    return _MOD | {Capability.BOSS_BARS} if platform == "neoforge" else _MOD
