"""The traits that every verb and every check states.

No trait has a default. An entry that leaves one out raises TypeError on import, so a new verb cannot
silently count as harmless for the agent, or as a proof.
"""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any

from blackbox.client.capabilities import Capability


class Effect(Enum):
    """Whether a verb acts, and on what."""

    PLAYER = auto()  # The player does something in the game.
    LOGIN = auto()  # The player joins. If that is its first step, blackbox does not join for it.
    SERVER = auto()  # The verb acts on the server in a way that affects the players.
    EXTERNAL = auto()  # The verb needs no player, so a teardown still plays it when the client is lost.
    QUERY = auto()  # The verb only reads, so the agent leaves it out of a saved scenario.
    ASSERTION = auto()  # The verb compares what the player sees with what is expected.
    PAUSE = auto()  # The verb lets time pass.
    CONTAINER = auto()  # The verb plays other steps.


class Value(Enum):
    """What a verb's value is. This decides which rules apply to it beyond the schema."""

    PLAIN = auto()  # The loader applies the schema alone.
    CHAT_LINE = auto()  # One line of chat, which must not start with a slash.
    COMMAND_LINE = auto()  # One command, which must not be empty.
    SLOT = auto()  # A slot's number, or a locator such as {item: diamond}.
    CHECKS = auto()  # A mapping of checks, as under `expect`.
    SCREENSHOT = auto()  # A baseline's name, or a mapping with the name and options.
    SNAPSHOT = auto()  # An approved text's name, or a mapping with the name and masks.
    RAW_ACTION = auto()  # An action of the catalogue, against which the step's `params` are validated.
    PROGRAM = auto()  # A local program, whose running time the agent limits.
    SERVER_FILE = auto()  # A path in the server's folder, and what to write there.
    PLAN = auto()  # What to build: layers of letters with their key, or the name of a built-in plan.
    DURATION = auto()  # A span of time, which the agent limits.


class Nested(Enum):
    """Where a verb keeps the steps inside it."""

    IN_VALUE = auto()  # The verb's value is the list of steps.
    REPEATED = auto()  # The steps stand under `steps`, and the value says how often they are played.
    IN_FILE = auto()  # The value names the file that holds the steps.


class Permission(StrEnum):
    """What a language model needs in order to use a verb or a check."""

    FREE = "free"  # Reading the game, talking and waiting need no flag.
    CONTROL = "control"  # This and the next two are granted by --allow-<value>.
    CONSOLE = "console"
    SHELL = "shell"
    PER_ACTION = "per action"  # The permission depends on the raw action that the step names.
    FILE_ONLY = "file only"  # A scenario file that the model runs may use it, but the model itself may not.
    FORBIDDEN = "forbidden"  # No flag grants this.


class ServerNeed(StrEnum):
    """What the config must give access to. A scenario that needs more does not start."""

    CONSOLE = "console"
    LOG = "log"
    RESTART = "restart"
    FILES = "files"  # The server's folder, in which `file` writes.
    RESET = "reset"  # A start from the server's starting files, for `fresh_server`.

    @property
    def is_exclusive(self) -> bool:
        """Whether a scenario with this need must have the server to itself.

        A restart or a reset drops every player, a changed file applies to all of them, and a line of the
        log does not say which scenario caused it.
        """
        return self is not ServerNeed.CONSOLE


class FeedKind(Enum):
    """A stream of lines. blackbox follows one only if a verb or a check of the scenario reads it."""

    CHAT = auto()  # The chat also carries the action bars.
    DRAWN_CHAT = auto()  # The chat, but only where blackbox draws the screenshots: they show fresh lines.
    TITLES = auto()
    EVENTS = auto()  # Sounds, particles, toasts and plugin messages. Each check has a feed of its own.
    LOG = auto()


class IdKind(StrEnum):
    """A list of the game's ids, in which the loader looks for misspellings. Messages print the value."""

    BLOCKS = "blocks"
    ITEMS = "items"
    ENTITIES = "entities"
    EFFECTS = "effects"
    SOUNDS = "sounds"
    PARTICLES = "particles"
    ENCHANTMENTS = "enchantments"
    GAME_MODES = "game modes"
    DIFFICULTIES = "difficulties"
    DIMENSIONS = "dimensions"
    MENU_TYPES = "menu types"
    BOSS_BAR_COLOURS = "boss bar colours"


class When(Enum):
    """In which steps a verb or a check needs a capability."""

    ALWAYS = auto()
    COUNTING = auto()  # The check has `times` or stands under `never`, so it must not miss a line.


@dataclass(frozen=True, slots=True)
class ClientNeed:
    """A capability without which a step is refused, and the message that says so."""

    capability: Capability
    when: When | str  # A string names the key of the value that needs the capability.
    message: str
    applies: Callable[[Any], bool] = lambda _: True  # A further condition on the whole value.
    hint: str = ""  # It replaces the advice to use the other kind of client.


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """The traits that verbs and checks have in common."""

    name: str
    permission: Permission
    client: tuple[ClientNeed, ...]
    server: ServerNeed | None
    feed: FeedKind | None  # The stream of lines that the verb or the check reads.
    # The keys of its value that hold an id. The entry's own name stands for a bare value, as in
    # `craft: stick`. `item` and `enchantments` mean the same everywhere and are not listed.
    ids: Mapping[str, IdKind]


@dataclass(frozen=True, slots=True, kw_only=True)
class Verb(Entry):
    function: str  # The function that plays the verb, as `module:name`. It takes a StepContext.
    effect: Effect
    proves: bool  # The verb ends only when the game shows its result, so it counts as checking something.
    skill: bool  # The verb takes many actions, and is tried again until it has begun to act.
    together: bool  # The verb may stand inside `together`.
    value: Value
    nested: Nested | None

    def load(self) -> Callable[[Any], None]:
        """Import the function. Doing so on first use keeps start-up fast and imports pointing one way."""
        function: Callable[[Any], None] = pkgutil.resolve_name(self.function)
        return function

    @property
    def steps_key(self) -> str | None:
        """The key of the step under which its nested steps are written, if it has such a key."""
        if self.nested is Nested.IN_VALUE:
            return self.name
        return "steps" if self.nested is Nested.REPEATED else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Check(Entry):
    # The function that evaluates the check, as `module:name`. It takes the value and a CheckContext.
    # A check of lines has none: all of those are matched against their `feed` in the same way.
    function: str | None
    address_keys: tuple[str, ...]  # Keys that only say where to look, and so check nothing by themselves.
    bare_text: bool  # The value may be a bare text, so `[Shop]` may be text that YAML has read as a list.
    reads_chunks: bool  # The check reads a part of the world that may still be loading, so `never` waits.
    reads_menu_slot: bool  # It looks at a slot of the open menu, so it cannot hold when none is open.
    refused_under_never: str | None  # The hint to give, if the check may not stand under `never`.

    def __post_init__(self) -> None:
        if self.function is None and self.feed is None:
            raise TypeError(f"The check '{self.name}' needs a function or a feed")

    @property
    def reads_lines(self) -> bool:
        """Whether the check matches lines, which it uses up, and not the state of the game."""
        return self.function is None

    def load(self) -> Callable[[Any, Any], Any]:
        """Import the function of a check of the game's state."""
        assert self.function, "a check of lines has no function"
        function: Callable[[Any, Any], Any] = pkgutil.resolve_name(self.function)
        return function
