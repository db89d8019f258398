"""Telling a plugin's refusal of a block from the game's own rules, which look the same to the player."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from blackbox.errors import StepFailed
from blackbox.game.model import Point
from blackbox.game.sites import cubes_among, falls
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.skills.building.blueprints import ANY_CUBE
from blackbox.steps.skills.building.standpoints import above
from blackbox.steps.verbs.blocks import is_replaceable, stands_in

_NO_PROOF = "Nothing might be placed even if the server allowed it"
_JUMP_SECONDS = 0.6


def ensure_only_the_server_could_refuse(step: StepContext, block: str, place: Point) -> None:
    """Fail if the game's own rules may keep the block from its place."""
    if block != ANY_CUBE and not cubes_among(step.player, [block]):
        hint = "Begin with a whole block, or use `place`."
        raise StepFailed(_NO_PROOF, seen=f"{block} cannot stand everywhere", hint=hint)
    if obstacle := _obstacle(step, block, place):
        raise StepFailed(_NO_PROOF, seen=obstacle)


def ensure_free_to_jump(step: StepContext) -> None:
    """Fail if the server pulls the player back from a jump. A slow one does so only after a tower's click."""

    def has_landed() -> None:
        if not step.player.facts()["on_ground"]:
            raise ConditionNotMet("The player did not come down from its jump")

    step.wait_for(has_landed)
    teleports = step.player.teleports()
    step.do.jump()
    step.pause(_JUMP_SECONDS)
    step.session.note_action()
    step.wait_for(has_landed)
    if step.player.teleports() > teleports:
        raise StepFailed(_NO_PROOF, seen="the server pulls the player back when it jumps")


@contextmanager
def naming_obstacles(step: StepContext, block: str, place: Point) -> Iterator[None]:
    """Keep a failure to place the block from blaming a protection for what the game's rules explain."""
    obstacle = _obstacle(step, block, place)
    try:
        yield
    except StepFailed as error:
        if obstacle and type(error) is StepFailed:
            raise error.of([replace(error.diagnostic, hint=f"It may be because {obstacle}.")]) from None
        raise


def note_refusal(step: StepContext, place: Point) -> None:
    """Adventure mode refuses everywhere. That may be the plugin's protection, or hide that it has none."""
    in_adventure = step.player.facts()["game_mode"] == "adventure"
    step.progress(f"refused at {place}{', in adventure mode' * in_adventure}")


def _obstacle(step: StepContext, block: str, place: Point) -> str:
    for entity in step.player.entities(step.player.position().distance(place) + 2):
        if entity.type not in ("item", "experience_orb") and stands_in(entity.position, place):
            return f"a {entity.type} stands at {place}"
    if falls(step.player, block) and is_replaceable(step.player.block(above(place, -1))):
        return f"{block} would fall from {place}"
    return ""
