"""Walking and turning. A client only starts a walk, so these verbs end by checking where it has led."""

import math
from dataclasses import replace

from blackbox.client.capabilities import Capability
from blackbox.errors import StepFailed, Unsupported
from blackbox.game.body import step_on_progress
from blackbox.game.model import Point
from blackbox.game.routes import Goal, plan_route
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.locators import distance_to, middle, point_of
from blackbox.steps.skills.mod.walking import LastStep
from blackbox.steps.skills.travel import travel, whereabouts
from blackbox.steps.skills.walking import block_of, walking

_NOT_ARRIVED_HINT = (
    "Something is in the way, the server moved the player back, or it needs a longer `timeout`: "
    "a player walks 4 blocks a second."
)
_NO_PATH_HINT = "Leave `y` out to aim at the ground. To dig or build a way, add `dig: true` or `build: true`."


def walk_to(step: StepContext) -> None:
    step.actor.raise_if_dead_or_kicked()
    step.session.settle()  # A teleport may be on its way.
    dig, build = step.value.get("dig", False), step.value.get("build", False)
    if "y" not in step.value:
        _walk_to_column(step, dig=dig, build=build)
        return
    place = point_of(step.value)
    if dig or build:
        _travel_with_progress(step, Goal.near(block_of(place)), dig=dig, build=build)
    _start_walking(step, middle(place))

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


def _travel_with_progress(step: StepContext, goal: Goal, *, dig: bool, build: bool) -> None:
    def tell() -> None:
        here = step.player.position()
        end = goal.at if "y" in step.value else goal.at._replace(y=here.y)
        step.progress(f"{here.distance(end):.0f} blocks to go")

    travel(step, goal, dig=dig, build=build, until=tell)
    step.progress("")


def _start_walking(step: StepContext, goal: Point) -> None:
    try:
        step.do.start_walking(
            goal, max(20, round(step.timeout * 20)), parkour=step.value.get("parkour", False)
        )
    except StepFailed as error:
        if not error.diagnostic.seen.startswith("No path found") or not step.player.can(
            Capability.PATH_CONTROL
        ):
            raise
        seen = f"{error.diagnostic.seen}; {whereabouts(step)}"
        raise StepFailed.of([replace(error.diagnostic, seen=seen, hint=_NO_PATH_HINT)]) from None


def _walk_to_column(step: StepContext, *, dig: bool, build: bool) -> None:
    if not step.player.can(Capability.PATH_CONTROL):
        raise Unsupported("The mod cannot find the height of the ground", hint="Give `walk_to` a `y`.")
    x, z = math.floor(step.value["x"]), math.floor(step.value["z"])
    goal = Goal.column(x, z)
    if plan_route(step.player, [goal]).status != "found":
        goal = Goal.column(x, z, 1)  # A tree may stand there.
    _travel_with_progress(step, goal, dig=dig, build=build)

    def stays() -> None:
        feet = block_of(position := step.player.position())
        if math.hypot(feet.x - x, feet.z - z) > 1:
            raise StepFailed(
                "The player did not stay there",
                expected=f"within a block of {goal.description}",
                seen=f"at {position}",
                hint="The server moved the player back.",
            )

    step.session.settle()
    step.keep_watching(stays, step.scenario.settings.settle)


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
