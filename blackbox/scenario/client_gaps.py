"""Find the parts of a step that a client cannot do or see, from the `client` trait in the registry.

`validate --client` and the run both ask here, so they refuse the same steps in the same words.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from blackbox.client.capabilities import Capability, ClientKind, capabilities_of
from blackbox.registry import CHECKS, VERBS
from blackbox.registry.colours import capability_for_colours
from blackbox.registry.traits import ClientNeed, Value, When
from blackbox.scenario.addresses import version_fits
from blackbox.scenario.check_rules import each_check
from blackbox.scenario.matcher_tree import nodes
from blackbox.scenario.style_rules import is_style_matcher
from blackbox.scenario.tree import KeyPath

_USE_HEADLESS = "Run it on the headless client (--server), and mark it `requires: {client: headless}`."
_USE_THE_MOD = "Run it on a real client (--endpoint), and mark it `requires: {client: mod}`."
_ITEM_DETAILS = ("model", "glint", "head", "components", "cooldown")
# Under these keys stand names that the user chooses, and no item keys.
_NO_ITEMS = ("check", "data", "properties", "components", "enchantments", "inputs", "cookies")


class Gap(NamedTuple):
    """A part of a step that needs a capability which the client lacks."""

    title: str
    path: KeyPath
    hint: str


def is_meant_for(client: str, requirements: Mapping[str, Any]) -> bool:
    """Whether a client of the catalogue, such as `fabric-1.21.11`, may meet a `requires` or a `when`."""
    version = client.partition("-")[2]
    kind = ClientKind.HEADLESS if client == ClientKind.HEADLESS else ClientKind.MOD
    fits = not (version and "version" in requirements) or version_fits(version, requirements["version"])
    return requirements.get("client", kind) == kind and fits


def gaps(verb: str, arguments: Mapping[str, Any], capabilities: Collection[Capability]) -> Iterator[Gap]:
    for need, path in (*_needs(verb, arguments[verb]), *_nested_needs(verb, arguments)):
        if need.capability not in capabilities:
            headless_can = need.capability in capabilities_of(ClientKind.HEADLESS)
            yield Gap(need.message, path, need.hint or (_USE_HEADLESS if headless_can else _USE_THE_MOD))


def _needs(verb: str, value: Any) -> Iterator[tuple[ClientNeed, KeyPath]]:
    """What the verb and its checks need as they are written here, each with the path that needs it."""
    parts: list[tuple[tuple[ClientNeed, ...], Any, KeyPath]] = [(VERBS[verb].client, value, (verb,))]
    if VERBS[verb].value is Value.CHECKS and isinstance(value, dict):
        parts += [(CHECKS[name].client, spec, path) for name, spec, path in each_check(value, (verb,))]
    for needs, spec, path in parts:
        keys = spec.keys() if isinstance(spec, dict) else ()
        is_counting = verb == "never" or "times" in keys
        for need in (need for need in needs if need.applies(spec)):
            if need.when is When.ALWAYS or (need.when is When.COUNTING and is_counting):
                yield need, path
            elif isinstance(need.when, str) and need.when in keys:
                yield need, (*path, need.when)


def _nested_needs(verb: str, arguments: Mapping[str, Any]) -> Iterator[tuple[ClientNeed, KeyPath]]:
    """What item keys and colour matchers need. They mean the same in every check and locator."""
    for node in nodes(verb, arguments):
        *outer, key = (part for part in node.path if isinstance(part, str))
        if not outer or node.path[-1] != key or {*outer} & {*_NO_ITEMS}:
            continue
        owner = outer[1] if VERBS[verb].value is Value.CHECKS and len(outer) > 1 else verb
        if key in _ITEM_DETAILS and outer[-1] != "equipment":
            message = f"The mod does not report an item's `{key}`"
            yield ClientNeed(Capability.ITEM_COMPONENTS, key, message), node.path
        elif key == "value" and owner == "sidebar":
            message = "The mod cannot read the right-hand text of the sidebar, only its `score`"
            yield ClientNeed(Capability.TEAM_PREFIXES, key, message), node.path
        elif is_style_matcher(node.path) and (capability := capability_for_colours(owner)):
            yield ClientNeed(capability, key, "The mod does not report the colours of this text"), node.path
