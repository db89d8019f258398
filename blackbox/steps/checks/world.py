"""Checks on the player's own state and on the world around it."""

from collections.abc import Mapping
from typing import Any

from blackbox.errors import StepFailed
from blackbox.game.player import MOST_ENTITIES
from blackbox.scenario.values import spelled
from blackbox.steps.checks.verdict import Moment, Verdict
from blackbox.steps.locators import describe_entities, is_near, match_entity, point_of
from blackbox.steps.matchers import Kind, Match, all_of, first, holds, match, match_any, match_id, near_miss
from blackbox.text import plain, quoted

# Two chunks, the least view distance. Further off, a block that is not loaded reads as air.
_SURELY_LOADED_BLOCKS = 32


def _facts(spec: Mapping[str, Any], facts: Mapping[str, Any]) -> Verdict:
    def fits(key: str, matcher: Any) -> Match:
        if key == "near":
            return holds(is_near(facts["position"], matcher))
        return match(matcher, facts.get(key), Kind.ID if isinstance(facts.get(key), str) else Kind.DATA)

    seen = (
        f"at {facts['position']}" if key == "near" else f"{key}: {spelled(facts.get(key))}" for key in spec
    )
    return Verdict(all_of(fits(key, matcher) for key, matcher in spec.items()), ", ".join(seen))


def player(spec: Mapping[str, Any], moment: Moment) -> Verdict:
    return _facts(spec, moment.look.facts)


def world(spec: Mapping[str, Any], moment: Moment) -> Verdict:
    return _facts(spec, moment.look.player.world())


def block(spec: Mapping[str, Any], moment: Moment) -> Verdict:
    place = point_of(spec)
    found = moment.look.player.block(place)
    matches = [
        match(matcher, found.properties.get(name), Kind.ID)
        for name, matcher in spec.get("properties", {}).items()
    ]
    if "id" in spec:
        matches.append(match_id(spec["id"], found.id, found.legacy_id, "air" if found.is_air else None))
    if "lines" in spec:
        matches.append(None if found.lines is None else match_any(spec["lines"], found.lines))
    seen = found.id + (f" {spelled(dict(found.properties))}" if found.properties else "")
    seen += "" if found.lines is None else f", lines {spelled([*map(plain, found.lines)])}"
    if found.is_air:
        here = moment.look.facts["position"]
        if max(abs(here.x - place.x), abs(here.z - place.z)) > _SURELY_LOADED_BLOCKS:
            why = "A block that the client has not loaded reads as air, and this one is far from the player"
            return Verdict(
                None, f"air, seen from {here}", "Walk or teleport to within 32 blocks of it.", blind=why
            )
    return Verdict(all_of(matches), seen)


def entity(spec: Mapping[str, Any], moment: Moment) -> Verdict:
    radius = spec.get("radius", 10)
    listed = moment.look.player.entities(radius)
    nearby = [entity for entity in listed if entity.distance <= radius]
    matches = [found for entity in nearby if (found := match_entity(spec, entity)) is not None]
    is_cut_short = len(nearby) >= MOST_ENTITIES
    fits = match(spec.get("count", {"gte": 1}), len(matches)) is not None and not (
        is_cut_short and "count" in spec
    )
    return Verdict(
        (first(matches) or {}) if fits else None,
        f"{len(matches)} matching within {radius:g} blocks; there are:\n{describe_entities(nearby)}",
        "Lower `radius`." if is_cut_short else "",
        blind=f"The client lists only the nearest {MOST_ENTITIES} entities" if is_cut_short else "",
    )


def kicked(matcher: Any, moment: Moment) -> Verdict:
    seat = moment.seat
    if seat.player.in_world():
        return Verdict(None, "the player is still connected")
    screen = seat.player.screen()
    if screen.connection_lost:
        raise seat.player.disconnection()
    if screen.type == "disconnected" and not screen.reason:
        raise StepFailed("The player was kicked without a reason", expected=spelled(matcher))
    if not screen.reason:
        why = (
            "The player is not in a world, and the client gives no reason; "
            "an installed Fabric client never does"
        )
        return Verdict(None, "no reason", blind=why)
    seen = f"kicked with {quoted(plain(screen.reason))}"
    return Verdict(match(matcher, screen.reason, Kind.TEXT), seen, near_miss(matcher, [screen.reason]))
