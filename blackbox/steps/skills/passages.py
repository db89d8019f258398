"""Digging a way for the sake of another job: only where walking will not do, and through no building."""

from collections.abc import Callable, Sequence

from blackbox.game.routes import Goal, Route, plan_route
from blackbox.steps.context import StepContext
from blackbox.steps.skills.inventory import carried
from blackbox.steps.skills.travel import tools_among, travel
from blackbox.steps.skills.walking import Unreachable


def walk_or_dig(
    step: StepContext,
    goals: Goal | Sequence[Goal],
    until: Callable[[], object] = lambda: False,
    detour: float | None = None,
) -> int | None:
    try:
        return travel(step, goals, until=until, detour=detour)
    except Unreachable:
        return travel(step, goals, dig=True, only_natural=True, until=until)


def plan_passage(step: StepContext, goal: Goal) -> Route | None:
    """Plan a route that may dig. It is None if there is none, or if the player is there already."""
    tools = tools_among(carried(step.player))
    route = plan_route(step.player, [goal], dig=True, tools=tools, only_natural=True)
    return route if route.status == "found" and route.moves else None


def dig_to_end_of(step: StepContext, route: Route) -> None:
    """This serves goals that the digging itself meets, which `travel` would look for anew on arrival."""
    travel(step, Goal.near(route.moves[-1].feet), dig=True, only_natural=True)
