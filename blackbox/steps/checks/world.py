"""The checks of the player's own state and of the world around it."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from blackbox.client.capabilities import Capability
from blackbox.errors import StepFailed, Unsupported
from blackbox.game.ids import block_alias
from blackbox.game.model import Entity, Point
from blackbox.game.player import MOST_ENTITIES
from blackbox.scenario.values import format_value
from blackbox.steps.checks import entity_looks
from blackbox.steps.checks.base import CheckContext, CheckResult
from blackbox.steps.checks.body import may_rise_past, own_facts
from blackbox.steps.locators import describe_entities, is_near, match_entity, point_of, texts_of_entities
from blackbox.steps.matchers import (
    Kind,
    Match,
    all_of,
    first,
    holds,
    match,
    match_any,
    match_id,
    near_miss,
    shown,
    spelled,
)
from blackbox.steps.specs import AT_LEAST_ONE, BlockSpec, EntitySpec, FieldMatchers, Matcher, NearSpec
from blackbox.text import plain, quoted

# The smallest view distance is two chunks. A block further away may not be loaded, and then reads as air.
_SURELY_LOADED_BLOCKS = 32
_TRANSLATION_KEY = re.compile(r"(multiplayer\.)?disconnect\.\w")
_DEFAULT_RADIUS = 10
_MOST_LISTED = 12
_WIDEST_RADIUS = 64  # The mod lists no entities beyond this.
# 1.12.2 stores the colour or kind of these blocks in a block entity, which the mod does not read.
# Each old id maps to a pattern for the modern ids that name such a kind, as red_bed does.
_KIND_IS_HIDDEN = {
    "bed": "_bed",
    "skull": "_(skull|head)",
    "standing_banner": "_banner",
    "wall_banner": "_banner",
}


def _check_facts(spec: FieldMatchers, facts: Mapping[str, Any]) -> CheckResult:
    def match_fact(key: str, matcher: Matcher) -> Match:
        if key == "near":
            return holds(is_near(facts["position"], cast(NearSpec, matcher)))
        return match(matcher, facts.get(key), Kind.ID if isinstance(facts.get(key), str) else Kind.DATA)

    seen = (
        f"at {facts['position']}" if key == "near" else f"{key}: {format_value(facts.get(key))}"
        for key in spec
    )
    captures = all_of(match_fact(key, matcher) for key, matcher in spec.items())
    if absent := [key for key in spec if key != "near" and key not in facts]:
        hint = "`blackbox doctor` shows whether the mod is too old."
        return CheckResult(None, ", ".join(seen), hint, f"The client does not report `{absent[0]}`")
    if "dimension" in spec and facts["dimension"].startswith("unknown:"):
        hint = f"Compare it with {facts['dimension']}, or check the position with `near`."
        limitation = "On 1.12.2 the mod has no name for this dimension"
        return CheckResult(captures, ", ".join(seen), hint, limitation)
    return CheckResult(captures, ", ".join(seen))


def player(spec: FieldMatchers, context: CheckContext) -> CheckResult:
    if "sneaking" in spec and context.actor.player.sneaks_unseen:
        limitation = "The mod reports `sneaking` as false, though the server takes the player to be sneaking"
        return CheckResult(None, "sneaking: false", limitation=limitation)
    facts = own_facts(spec, context)
    result = _check_facts(spec, facts)
    if result.holds and may_rise_past(spec, facts):
        return replace(result, captures=None, seen=f"{result.describe_seen()}, and still rising")
    return result


def world(spec: FieldMatchers, context: CheckContext) -> CheckResult:
    return _check_facts(spec, context.actor.player.world())


def block(spec: BlockSpec, context: CheckContext) -> CheckResult:
    place = point_of(spec)
    found = context.actor.player.block(place)
    matches = [
        match(matcher, found.properties.get(name), Kind.ID)
        for name, matcher in spec.get("properties", {}).items()
    ]
    if "id" in spec:
        matches.append(
            match_id(spec["id"], found.id, block_alias(found.legacy_id), "air" if found.is_air else None)
        )
    if "lines" in spec:
        matches.append(None if found.lines is None else match_any(spec["lines"], found.lines))
    seen = found.id + (f" {format_value(dict(found.properties))}" if found.properties else "")
    seen += (
        "" if not found.lines else f", lines {format_value([spelled(line, spec) for line in found.lines])}"
    )
    if found.is_air:
        here = context.state.facts["position"]
        is_far = max(abs(here.x - place.x), abs(here.z - place.z)) > _SURELY_LOADED_BLOCKS
        # A client that knows which chunks it has reports every block outside them as void_air.
        if found.id == "void_air" or (is_far and not context.actor.player.can(Capability.LOADED_CHUNKS)):
            return CheckResult(
                None,
                f"{found.id}, seen from {here}",
                f"Walk or teleport to within {_SURELY_LOADED_BLOCKS} blocks of it.",
                "A block that the client has not loaded reads as air, and this one may not be loaded",
                is_loading=True,
            )
    kinds = _KIND_IS_HIDDEN.get(found.legacy_id or "")
    if kinds and re.search(kinds, format_value(spec.get("id"))):
        limitation = f"On 1.12.2 the mod cannot see what kind of {found.id} this is"
        return CheckResult(all_of(matches), seen, f"Write `id: {found.id}`.", limitation)
    return CheckResult(all_of(matches), seen)


def entity(spec: EntitySpec, context: CheckContext) -> CheckResult:
    entity_looks.require_places(spec, context.actor.player)
    radius, limitation, hint, is_loading = spec.get("radius", _DEFAULT_RADIUS), "", "", False
    if "near" in spec and "radius" not in spec:
        # The radius must reach the place in `near`, or nothing could be found there.
        near = spec["near"]
        away = context.state.facts["position"].distance(point_of(near)) + near.get("radius", 1)
        radius = min(max(radius, math.ceil(away) + 1), _WIDEST_RADIUS)
        if away > _SURELY_LOADED_BLOCKS:
            limitation = "Servers may not tell a client of entities that far from the player"
            hint = f"Walk or teleport to within {_SURELY_LOADED_BLOCKS} blocks of the place."
    nearby = [entity for entity in context.actor.player.entities(radius) if entity.distance <= radius]
    if len(nearby) >= MOST_ENTITIES:
        limitation, hint = f"The client lists only the nearest {MOST_ENTITIES} entities", "Lower `radius`."
    if not limitation and _is_in_unloaded_chunk(context):
        limitation = "The server has not sent the land around the player, and so perhaps not its entities"
        hint, is_loading = "If the land is slow to load, give the step a longer `timeout`.", True
    if "glowing" in spec and any(entity.glowing is None for entity in nearby):
        raise Unsupported("Nothing glows before Minecraft 1.9", hint='Add `requires: {version: ">=1.9"}`.')
    results = {entity.entity_id: _match(spec, entity, context) for entity in nearby}
    matches = [found for found in results.values() if found is not None]
    listed = sorted(nearby, key=lambda entity: results[entity.entity_id] is None)  # The matching ones first.
    count = spec.get("count", AT_LEAST_ONE)
    # If the client may have missed some entities, only a count of the form "at least n" can pass.
    is_lower_bound = isinstance(count, dict) and count.keys() <= {"gt", "gte"}
    fits = match(count, len(matches)) is not None and (is_lower_bound or not limitation)
    seen = f"{len(matches)} matching within {radius:g} blocks; there are:\n{_describe(spec, listed)}"
    if fits:
        return CheckResult(first(matches) or {}, seen)
    undrawn = [entity for entity in nearby if _matches_by_undrawn_name(spec, entity, context)]
    if undrawn and (not matches or match(count, len(matches) + len(undrawn)) is not None):
        hint = hint or _undrawn_name_hint(undrawn[0])
    hint = hint or ("" if matches else "To look further, raise `radius`.")
    return CheckResult(None, seen, hint, limitation, is_loading, compared=lambda: texts_of_entities(nearby))


def _match(spec: EntitySpec, entity: Entity, context: CheckContext) -> Match:
    others = cast(EntitySpec, {key: value for key, value in spec.items() if key not in entity_looks.KEYS})
    found = match_entity(others, entity)
    return None if found is None else all_of([found, entity_looks.match_looks(spec, entity, context.state)])


def _describe(spec: EntitySpec, nearby: list[Entity]) -> str:
    rows = [
        describe_entities([each]) + entity_looks.describe_looks(spec, each) for each in nearby[:_MOST_LISTED]
    ]
    return "\n".join(rows) or describe_entities([])


def _matches_by_undrawn_name(spec: EntitySpec, entity: Entity, context: CheckContext) -> bool:
    """Whether the entity does not match, but would if the game drew its custom name."""
    if entity.text or not entity.custom_name or _match(spec, entity, context) is not None:
        return False
    return _match(spec, replace(entity, text=entity.custom_name), context) is not None


def _undrawn_name_hint(entity: Entity) -> str:
    hint = (
        f"The {entity.type} named {quoted(plain(entity.custom_name))} is there, but the game does not draw "
        "that name, as when CustomNameVisible is false or a mob is invisible."
    )
    # The `name` of a player is its username, whatever its custom name is.
    return hint if entity.type == "player" else f"{hint}\nTo find it anyway, use `name`, not `text`."


def _is_in_unloaded_chunk(context: CheckContext) -> bool:
    player = context.actor.player
    if not player.can(Capability.LOADED_CHUNKS):
        return False
    return player.block(Point(*map(math.floor, player.position()))).id == "void_air"


def kicked(matcher: Matcher, context: CheckContext) -> CheckResult:
    actor = context.actor
    if actor.player.in_world():
        return CheckResult(None, "the player is still connected")
    screen = actor.player.screen()
    if screen.type == "dialog":
        return CheckResult(None, "the player is still connected, and a dialog holds the login")
    if screen.connection_lost:
        raise actor.player.disconnection()
    if screen.type == "disconnected" and not (screen.reason or screen.hides_reason):
        raise StepFailed("The player was kicked without a reason", expected=format_value(matcher))
    if not screen.reason:
        limitation = "The player is not in a world, and this client gives no reason"
        return CheckResult(None, "no reason", limitation=limitation)
    seen = f"kicked with {shown(screen.reason, matcher)}"
    if _TRANSLATION_KEY.match(screen.reason) and not actor.player.can(Capability.JOIN_DETAILS):
        hint = f"Compare it with {screen.reason}, or use the headless client."
        limitation = "The mod reports this reason as the game's translation key, and not in words"
        return CheckResult(match(matcher, screen.reason, Kind.TEXT), seen, hint, limitation)
    return CheckResult(match(matcher, screen.reason, Kind.TEXT), seen, near_miss(matcher, [screen.reason]))
