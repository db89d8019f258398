"""Telling where the player stood when a skill failed, which may be far from where it began."""

from collections.abc import Callable
from functools import wraps

from blackbox.errors import StepFailed
from blackbox.steps.context import StepContext
from blackbox.steps.skills.walking import block_of

Skill = Callable[[StepContext], None]


def says_where_it_failed(skill: Skill) -> Skill:
    @wraps(skill)
    def play(step: StepContext) -> None:
        try:
            skill(step)
        except StepFailed as error:
            raise with_place(step, error) from None

    return play


def with_place(step: StepContext, error: StepFailed) -> StepFailed:
    if not step.player.in_world():
        return error
    return error.retitled(f", standing at {block_of(step.player.position())}")
