"""Recipes and digging rules for a client that does not report them, in the form of `query_game_data`.

They come from skill_tables.json, which scripts/ids/skill_tables.js writes.
"""

from typing import Any

from blackbox.errors import Unsupported
from blackbox.game.dialects import Data
from blackbox.game.player import Player
from blackbox.resources import shipped_json

_FILE = "skill_tables.json"


def digging(player: Player, block: str) -> Data | None:
    entry = _entry(player, "blocks", block)
    return {**shipped_json(_FILE)["rules"][entry["rule"]], "drops": entry["drops"]} if entry else None


def recipes(player: Player, item: str) -> list[Data]:
    tables = shipped_json(_FILE)
    if _version(player) is None and item in tables["changed_recipes"]:
        raise Unsupported(
            f"The mod cannot tell the game's version, on which the recipe for {item} depends",
            hint=f"Give the client's `version` or --mc-version, one of {', '.join(tables['versions'])}.",
        )
    return _entry(player, "recipes", item) or []


def is_open(player: Player, block: str) -> bool:
    """Whether a player can pass through this block. A mod's block counts as solid."""
    return ":" not in block and (_entry(player, "blocks", block) or {}).get("open", False)


def _entry(player: Player, table: str, name: str) -> Any:
    if ":" in name:
        raise Unsupported(
            f"The mod cannot tell the recipes, tools or drops of {name}", hint="Use `dig` and `click`."
        )
    entries = shipped_json(_FILE)[table]
    return entries.get(f"{name} {_version(player)}", entries.get(name))


def _version(player: Player) -> str | None:
    """The mod does not tell 1.21.1 from 1.21.11. Without a version, the newest tables apply."""
    if player.legacy:
        return "1.12.2"
    if player.platform == "forge":
        return "1.20.1"
    return player.version if player.version in shipped_json(_FILE)["versions"] else None
