"""Digging a way for the sake of another job: only where walking will not do, and through no building."""

from collections.abc import Callable, Sequence

from blackbox.game.routes import Goal, plan_route
from blackbox.steps.context import StepContext
from blackbox.steps.skills.inventory import carried
from blackbox.steps.skills.travel import tools_among, travel
from blackbox.steps.skills.walking import Unreachable


def walk_or_dig(step: StepContext, goal: Goal, until: Callable[[], object] = lambda: False) -> None:
    try:
        travel(step, goal, until=until)
    except Unreachable:
        travel(step, goal, dig=True, only_natural=True, until=until)


def dig_on(step: StepContext, goals: Sequence[Goal]) -> bool:
    """Go to the first of the goals that has a route, and return whether the player has got anywhere.

    This is for goals that the digging itself meets, which `travel` would look for again once it is there.
    """
    tools = tools_among(carried(step.player))
    for goal in goals:
        route = plan_route(step.player, [goal], dig=True, tools=tools, only_natural=True)
        if route.status == "found" and route.moves:
            travel(step, Goal.near(route.moves[-1].feet), dig=True, only_natural=True)
            return True
    return False
