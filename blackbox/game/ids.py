"""Ids of items, blocks and entities, and the modern ids for those of 1.8 to 1.12.2.

They come from ids.json, which scripts/ids/generate.js writes.
"""

from collections.abc import Mapping
from functools import cache

from blackbox.resources import shipped_json
from blackbox.text import did_you_mean


def short_id(name: str) -> str:
    return name.removeprefix("minecraft:")


def vanilla_ids(kind: str) -> list[str]:
    """A list of ids.json, such as the items, blocks, entities or effects of every supported version."""
    ids: str = shipped_json("ids.json")[kind]
    return ids.split()


@cache
def vanilla_sounds() -> frozenset[str]:
    """The sounds of every supported version, also as Bukkit spells them, in lower case."""
    return frozenset(spelling for id in vanilla_ids("sounds") for spelling in (id, id.replace(".", "_")))


def newest_listed_version() -> str:
    version: str = shipped_json("ids.json")["newest"]
    return version


def item_variants(legacy_id: str) -> Mapping[str, str]:
    """The modern ids for an item from before 1.13, by variant number. Empty if its id never changed."""
    variants: Mapping[str, str] = shipped_json("ids.json")["legacy_items"].get(legacy_id, {})
    return variants


def spelling_hint(item: str) -> str:
    """Advice for an id that is misspelt or from before 1.13. It is empty for any other."""
    variants = item_variants(item).values()
    if variants and item not in variants:
        return f"Write the id that it has from 1.13 on, such as {next(iter(variants))}."
    known = vanilla_ids("items")
    if item in known or ":" in item:
        return ""
    return f"The game has no item with that id. {did_you_mean(item, known)}".strip()


def renamed_items() -> list[str]:
    """The ids from before 1.13 that have `item_variants`."""
    return list(shipped_json("ids.json")["legacy_items"])


def modern_item(legacy_id: str, variant: int | None) -> str:
    if legacy_id == "spawn_egg":  # Only 1.8 has the creature in the variant.
        return str(shipped_json("ids.json")["legacy_spawn_eggs"].get(str(variant), legacy_id))
    variants = item_variants(legacy_id)
    if len(variants) == 1:
        return next(iter(variants.values()))
    return variants.get(str(variant), legacy_id)


def modern_block(legacy_id: str, properties: Mapping[str, str], flattened_id: str | None = None) -> str:
    """The modern id of a block from before 1.13.

    The mod tells the kinds of a block apart by its properties, and the headless client by `flattened_id`.
    """
    renamed: str | Mapping[str, str] = shipped_json("ids.json")["legacy_blocks"].get(legacy_id, legacy_id)
    if isinstance(renamed, str):
        return renamed
    if flattened_id in renamed.values():
        return str(flattened_id)
    kind = properties.get("color") or properties.get("variant") or properties.get("type") or ""
    return renamed.get(kind, legacy_id)


def item_alias(legacy_id: str | None) -> str | None:
    """The old id that also matches an item, unless that id has come to mean another item.

    Granite was `stone` on 1.12.2, but `stone` matches plain stone alone.
    """
    return None if legacy_id in item_variants(legacy_id or "").values() else legacy_id


def block_alias(legacy_id: str | None) -> str | None:
    renamed = shipped_json("ids.json")["legacy_blocks"].get(legacy_id)
    return None if isinstance(renamed, dict) and legacy_id in renamed.values() else legacy_id


def modern_entity(legacy_type: str) -> str:
    """The modern id for an id of 1.11 or 1.12, or for an earlier name such as PigZombie."""
    renamed: str = shipped_json("ids.json")["legacy_entities"].get(legacy_type, legacy_type)
    return renamed
