"""Following and fighting."""

import math
import time

from blackbox.client.capabilities import Capability
from blackbox.errors import StepFailed
from blackbox.game import game_data
from blackbox.game.aim import aim_at, has_died
from blackbox.game.model import Entity, Obstacle
from blackbox.game.player import Player
from blackbox.scenario.values import format_value, seconds
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.locators import describe_entities, match_entity
from blackbox.steps.skills.arguments import entity_spec
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.inventory import carried, close_screens, hold_item
from blackbox.steps.skills.tools import TIERS
from blackbox.steps.skills.walking import Chase, ProgressTimer, walking
from blackbox.steps.specs import EntitySpec
from blackbox.steps.verbs.entities import cannot_click

_ENTITY_RADIUS = 32.0
_CLOSE = 3.0
_SWING_SECONDS = 0.65  # A sword's cooldown, before which a hit is weaker.
_WEAPONS = [f"{material}_{kind}" for kind in ("sword", "axe", "pickaxe") for material in TIERS]


def hostiles(player: Player, radius: float) -> list[Entity]:
    """The hostile mobs within the radius, nearest first. One with a name tag is taken for an NPC."""
    return [
        entity
        for entity in player.entities(radius)
        if entity.type in game_data.hostile_types()
        and entity.distance <= radius
        and entity.health != 0
        and not entity.text
    ]


def _wait_for_nearest(step: StepContext, spec: EntitySpec | None, *, living: bool = False) -> Entity:
    def find() -> Entity:
        nearby = step.player.entities(_ENTITY_RADIUS)
        for entity in nearby if spec else hostiles(step.player, _ENTITY_RADIUS):
            # A server kicks a player who hits a dropped item.
            is_fit = bool(entity.health) if living else entity.health != 0
            if is_fit and (spec is None or match_entity(spec, entity) is not None):
                return entity
        expected = format_value(spec) if spec else "a hostile mob"
        raise ConditionNotMet("No entity nearby matches", expected=expected, seen=describe_entities(nearby))

    return step.wait_for(find)


def _find_again(step: StepContext, entity: Entity) -> Entity | None:
    return next(
        (now for now in step.player.entities(_ENTITY_RADIUS) if now.entity_id == entity.entity_id), None
    )


@says_where_it_failed
def follow(step: StepContext) -> None:
    leader = _wait_for_nearest(step, entity_spec(step, "name"))
    end = time.monotonic() + (seconds(step.arguments["for"]) if "for" in step.arguments else 0)
    progress, chase = ProgressTimer(step), Chase(step)
    closest, last = leader.distance, step.player.position()
    with walking(step):
        while leader.distance > _CLOSE or time.monotonic() < end:
            left = math.ceil(end - time.monotonic())
            step.progress(f"{leader.distance:.0f} blocks away" + (f", {left}s to go" if left > 0 else ""))
            here = step.player.position()
            # Until `for` is over, keeping up with the leader is progress. Then the player must catch up.
            keeps_up = time.monotonic() < end and (leader.distance <= _CLOSE or here.distance(last) > 1)
            if keeps_up or leader.distance < closest - 0.5:
                closest, last = leader.distance, here
                progress.reset()
            if leader.distance > _CLOSE:
                chase.head_for(leader.position)
            if not progress.pause_and_check():
                raise StepFailed("The player gets no closer", seen=describe_entities([leader]))
            if (seen := _find_again(step, leader)) is None:
                raise StepFailed("The one to follow is out of sight", seen=describe_entities([leader]))
            leader = seen
    step.progress("")


@says_where_it_failed
def fight(step: StepContext) -> None:
    enemy = _wait_for_nearest(
        step, None if step.value == "hostile" else entity_spec(step, "type"), living=True
    )
    if not defeat(step, enemy):
        raise StepFailed(
            "It is gone, but the player was not seen to kill it", seen=describe_entities([enemy])
        )


def defeat(step: StepContext, enemy: Entity) -> bool:
    """Fight until the enemy is dead or gone, and return whether it died after a hit.

    A dead entity stays in the world for a second, which tells a death from a despawn.
    """
    close_screens(step)
    stock = carried(step.player)
    if weapon := next((weapon for weapon in _WEAPONS if stock[weapon]), None):
        hold_item(step, weapon)
    progress, chase = ProgressTimer(step), Chase(step)
    closest, weakest, swung_at = enemy.distance, enemy.health, None
    with walking(step):
        while (seen := _find_again(step, enemy)) and seen.health != 0:
            enemy = seen
            if enemy.health is not None and (weakest is None or enemy.health < weakest):
                closest, weakest = _ENTITY_RADIUS, enemy.health  # A hit knocks it back.
                progress.reset()
            elif enemy.distance < closest - 0.5:
                closest = enemy.distance
                progress.reset()
            health = "" if enemy.health is None else f" with {enemy.health:.0f} health"
            step.progress(f"fighting {enemy.type}{health}, {enemy.distance:.0f} blocks away")
            obstacle, is_vulnerable = _hit_conditions(step, enemy)
            if obstacle:
                chase.head_for(enemy.position)
            elif not is_vulnerable and swung_at is None:
                progress.reset()
            elif swung_at is None or time.monotonic() - swung_at >= _SWING_SECONDS:
                step.player.do.try_stop_walking()
                if _hit(step, enemy):
                    swung_at = time.monotonic()
            if not progress.pause_and_check():
                if obstacle and obstacle.kind != "too_far":
                    raise cannot_click(enemy, obstacle).to_failure()
                title = "Hitting it does no harm" if swung_at else "The player gets no closer"
                raise StepFailed(title, seen=describe_entities([enemy]))
    is_dead = seen is not None or (step.player.can(Capability.AIMING) and has_died(step.player, enemy))
    has_killed = is_dead and swung_at is not None
    step.progress(f"killed {enemy.type}" if has_killed else "")
    return has_killed


def _hit_conditions(step: StepContext, enemy: Entity) -> tuple[Obstacle | None, bool]:
    """Return what keeps the player from a hit, and whether a hit would hurt.

    Without AIMING only the distance is known.
    """
    if not step.player.can(Capability.AIMING):
        return Obstacle("too_far", "") if enemy.distance > _CLOSE else None, True
    aim = aim_at(step.player, enemy, "left")
    # Only a new player's protection lasts longer than the pause between two swings.
    return aim.obstacle, enemy.type != "player" or not aim.protected_ticks


def _hit(step: StepContext, enemy: Entity) -> bool:
    """Try to hit the enemy, and return whether the player swung. It may just have died or moved."""
    if step.player.can(Capability.AIMING):
        return step.do.click_entity(enemy, "left") is None
    step.do.try_attack(enemy)
    return True
