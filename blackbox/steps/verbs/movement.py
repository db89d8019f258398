"""Walking and turning. A client only starts a walk, so these verbs end by checking where it has led."""

import math

from blackbox.game.body import step_on_progress
from blackbox.game.model import Point
from blackbox.game.routes import Goal
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.locators import distance_to, middle, point_of
from blackbox.steps.skills.mod_walking import LastStep
from blackbox.steps.skills.travel import travel
from blackbox.steps.skills.walking import block_of, walking

_NOT_ARRIVED_HINT = (
    "Something is in the way, the server moved the player back, or it needs a longer `timeout`: "
    "a player walks 4 blocks a second."
)


def walk_to(step: StepContext) -> None:
    place = point_of(step.value)
    step.actor.raise_if_dead_or_kicked()
    step.session.settle()  # A teleport may be on its way.
    dig, build = step.value.get("dig", False), step.value.get("build", False)
    if dig or build:
        travel(step, Goal.near(block_of(place)), dig=dig, build=build)
    step.do.start_walking(
        middle(place), max(20, round(step.timeout * 20)), parkour=step.value.get("parkour", False)
    )

    last_step = LastStep(step, middle(place))

    def arrived() -> None:
        position = step.player.position()
        if distance_to(position, place) > 1:
            last_step.take_if_due(position)
            raise ConditionNotMet(
                "The player did not get there",
                expected=f"within a block of {place}",
                seen=f"at {position}, {distance_to(position, place):.1f} blocks away",
                hint=_NOT_ARRIVED_HINT,
            )

    step.wait_for(lambda: step.keep_watching(arrived, step.scenario.settings.settle))


def look_at(step: StepContext) -> None:
    x, y, z = middle(point_of(step.value))
    step.session.settle()
    step.do.look_at(Point(x, y + 0.5 if isinstance(y, int) else y, z))


def step_on(step: StepContext) -> None:
    spot = Point(*map(math.floor, point_of(step.value)))
    step.actor.raise_if_dead_or_kicked()
    step.session.settle()
    step.do.start_stepping_on(spot)

    def touched() -> float:
        progress, touched_at = step_on_progress(step.player)
        if progress == "touched":
            return touched_at
        unmet = ConditionNotMet(
            "The server moved the player away before it got there"
            if progress == "moved"
            else "The player did not get there",
            expected=f"touching the block at {spot}",
            seen=lambda: f"at {step.player.position()}",
            hint="If that is what the plugin should do, name the first block in which it does."
            if progress == "moved"
            else _NOT_ARRIVED_HINT,
        )
        if progress == "walking":
            raise unmet
        step.actor.raise_if_dead_or_kicked()
        raise unmet.to_failure()

    with walking(step):
        touched_at = step.wait_for(touched, settled=False)
    step.session.note_action(touched_at)
