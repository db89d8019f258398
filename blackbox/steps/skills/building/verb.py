"""The verb `build`: a plan of layers, or the frame of a nether portal."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from blackbox.errors import StepFailed
from blackbox.game.model import Point
from blackbox.game.routes import Goal
from blackbox.game.sites import Site, cubes_among
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.locators import point_of
from blackbox.steps.skills.arguments import as_mapping
from blackbox.steps.skills.building.blueprints import (
    SOIL,
    Blueprint,
    from_layers,
    holds,
    is_free,
    nether_portal,
)
from blackbox.steps.skills.building.construction import carry_out, materials_for
from blackbox.steps.skills.building.materials import ensure_supplied
from blackbox.steps.skills.building.obstacles import ensure_only_the_server_could_refuse, note_refusal
from blackbox.steps.skills.building.order import Action, BuildOrder, Task, Unbuildable
from blackbox.steps.skills.building.portal_sites import find_portal_site
from blackbox.steps.skills.building.standpoints import standpoint
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.inventory import close_screens
from blackbox.steps.skills.tools import tool_for
from blackbox.steps.skills.travel import travel
from blackbox.steps.skills.walking import Unreachable
from blackbox.steps.verbs.refusal import is_refusal_expected

_NEARBY = 8  # From further away, the player first walks to the site.
_MOST_LISTED = 4


@says_where_it_failed
def build(step: StepContext) -> None:
    value = as_mapping(step, "plan")
    if "x" not in value:
        blueprint, tasks = find_portal_site(step)
    else:
        if "layers" in value:
            blueprint = from_layers(point_of(step.value), value["layers"], value["key"])
        else:
            blueprint = nether_portal(point_of(step.value), value.get("axis", "x"))
        tasks = _plan(step, blueprint, may_dig=value.get("dig", False))
    ensure_supplied(step, materials_for(tasks), "plan")
    for block in {task.block for task in tasks if task.action is Action.DIG and not task.is_scaffolding}:
        tool_for(step, block)
    close_screens(step)
    if is_refusal_expected(step):
        _be_refused(step, tasks[0])
        return
    carry_out(step, tasks)
    step.wait_for(lambda: _ensure_built(step, blueprint, tasks))
    step.progress(_summary(blueprint, tasks))


def _plan(step: StepContext, blueprint: Blueprint, *, may_dig: bool) -> list[Task]:
    _approach(step, blueprint)
    site = Site.around(step.player)
    wrong = [place for place, block in blueprint.items() if not holds(site[place], block)]
    if outside := [place for place in wrong if site[place].is_outside]:
        raise StepFailed(f"The place {outside[0]} is outside the world, or the server has not sent it")
    if not wrong:
        hint = "A build that changes nothing proves nothing. Clear the place first, or use `expect: block`."
        raise StepFailed("Everything in the plan is there already", hint=hint)
    if not may_dig and (in_the_way := [place for place in wrong if not is_free(site[place])]):
        hint = "With `dig: true` the player digs what is in the way."
        raise StepFailed("Other blocks are in the way of the plan", seen=_listed(site, in_the_way), hint=hint)
    order = BuildOrder(site, blueprint, standpoint(step), cubes_among(step.player, set(blueprint.values())))
    tasks = []
    try:
        for task in order.tasks():
            step.session.sleep(0)
            tasks.append(task)
    except Unbuildable:
        ensure_supplied(step, Counter(blueprint[at] for at in wrong if blueprint[at] != "air"), "plan")
        raise
    return tasks


def _approach(step: StepContext, blueprint: Blueprint) -> None:
    here = step.player.position()
    nearest = min(blueprint, key=here.distance)
    if nearest.distance(here) > _NEARBY:
        with suppress(Unreachable):
            travel(step, Goal.near(nearest, _NEARBY / 2))
            return
        travel(step, Goal.column(nearest.x, nearest.z, _NEARBY / 2))
        if abs(step.player.position().y - nearest.y) > 2 * _NEARBY:
            raise Unreachable(f"There is no way to the height of the plan at {nearest}")


def _be_refused(step: StepContext, first: Task) -> None:
    if first.is_scaffolding:
        hint = "Use a plan whose first block can be placed from the ground."
        raise StepFailed(
            "The plan begins with scaffolding, whose refusal would say nothing about it", hint=hint
        )
    if first.action is Action.PLACE:
        ensure_only_the_server_could_refuse(step, first.block, first.place)
    carry_out(step, [first])
    note_refusal(step, first.place)


def _ensure_built(step: StepContext, blueprint: Blueprint, tasks: Sequence[Task]) -> None:
    site = Site.around(step.player)
    placed = {task.place for task in tasks if task.action is Action.PLACE}
    wrong = [
        place
        for place, block in blueprint.items()
        if not holds(site[place], block) and not (place in placed and {site[place].name, block} == SOIL)
    ]
    if wrong:
        raise ConditionNotMet(
            "What stands there in the end differs from the plan",
            expected="; ".join(f"{blueprint[place]} at {place}" for place in wrong[:_MOST_LISTED]),
            seen=_listed(site, wrong),
            hint="A block may have fallen, or the server may have changed it.",
        )


def _listed(site: Site, places: Sequence[Point]) -> str:
    more = f"; and {len(places) - _MOST_LISTED} more" * (len(places) > _MOST_LISTED)
    return "; ".join(f"{site[place].name} at {place}" for place in places[:_MOST_LISTED]) + more


def _summary(blueprint: Blueprint, tasks: Iterable[Task]) -> str:
    counts = Counter((task.action, task.is_scaffolding) for task in tasks)
    scaffolding = counts[Action.RISE, True] + counts[Action.PLACE, True]
    left = counts[Action.PLACE, True] - counts[Action.DIG, True]
    corner = Point(*map(min, zip(*blueprint, strict=True)))
    placed = counts[Action.PLACE, False]
    parts = {
        f"placed {placed} block{'s' * (placed != 1)} at {corner}": True,
        f"dug {counts[Action.DIG, False]}": counts[Action.DIG, False],
        f"took down {scaffolding - left} of {scaffolding} blocks of scaffolding": scaffolding,
    }
    return ", ".join(part for part, applies in parts.items() if applies)
