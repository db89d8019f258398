"""Crossing real ground: the client plans a route, and the player walks it, digging and building if asked."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from blackbox.errors import StepFailed
from blackbox.game.block_scan import moved
from blackbox.game.fluids import FLUIDS
from blackbox.game.model import Point
from blackbox.game.routes import Dig, Goal, Move, Route, plan_route
from blackbox.steps.context import StepContext
from blackbox.steps.skills.footing import RUBBLE, has_arrived, place_footing
from blackbox.steps.skills.inventory import carried, hold_item
from blackbox.steps.skills.tools import CHEAP_PICKAXE
from blackbox.steps.skills.walking import ProgressTimer, Unreachable, block_of, walking
from blackbox.steps.verbs.block_change import BlockChange, is_unloaded
from blackbox.steps.verbs.blocks import FACES, dig_unconfirmed, is_replaceable

_TOOLS = ("_pickaxe", "_axe", "_shovel")
_MOST_FRUITLESS_ROUTES = 4


class Hindered(Unreachable):
    """The player can follow no route at all, as while it flies, rides or sleeps."""


class _Ended(Exception):
    """The caller's condition has come true."""


class _Outdated(Exception):
    """The route cannot be followed any further, for the reason in the message."""


def travel(
    step: StepContext,
    goals: Goal | Sequence[Goal],
    *,
    dig: bool = False,
    build: bool = False,
    only_natural: bool = False,
    detour: float | None = None,
    until: Callable[[], object] = lambda: False,
) -> int | None:
    """Go to the cheapest of the goals and return its index, or None if `until` came true first."""
    goals = [goals] if isinstance(goals, Goal) else goals
    wanted = goals[0].description + (f" or {len(goals) - 1} more" if len(goals) > 1 else "")
    nearest, fruitless, setback = math.inf, 0, ""
    waiting = ProgressTimer(step)
    with walking(step):
        while not until():
            step.actor.raise_if_dead_or_kicked()
            items = carried(step.player)
            blocks = sum(items[block] for block in RUBBLE) if build else 0
            tools = tools_among(items)
            route = plan_route(
                step.player,
                goals,
                dig=dig,
                tools=tools,
                blocks=blocks,
                only_natural=only_natural,
                detour=detour,
            )
            if route.status == "found" and not route.moves and _stands_at(step, route.start):
                return route.goal
            if route.hindrance:
                raise Hindered(route.hindrance)
            if route.status == "none":
                if _is_at_unloaded_chunk(step) and waiting.pause_and_check():
                    continue
                hint = _limits(dig=dig, build=build, blocks=blocks)
                raise Unreachable(f"There is no way to {wanted}", seen=whereabouts(step), hint=hint)
            fruitless = 0 if route.distance < nearest - 1 else fruitless + 1
            nearest = min(nearest, route.distance)
            if fruitless == _MOST_FRUITLESS_ROUTES:
                hint = setback or "The server moves the player back, or the way leads in a circle."
                raise Unreachable(
                    f"The player got stuck on the way to {wanted}", seen=whereabouts(step), hint=hint
                )
            try:
                _follow(step, route, until)
            except _Outdated as outdated:
                setback = str(outdated)
            except _Ended:
                break
            waiting.reset()
    return None


def come_into_view(step: StepContext, block: Point) -> None:
    """Walk towards a block until the server has sent its chunk."""

    def is_loaded() -> bool:
        return not is_unloaded(step.player, step.player.block(block))

    travel(step, Goal.column(block.x, block.z, within=8), until=is_loaded)


def tools_among(items: Iterable[str]) -> list[str]:
    """The tools for digging a way. An iron pickaxe would wear out before the ore that needs it is found."""
    tools = [item for item in items if item.endswith(_TOOLS)]
    return [tool for tool in tools if tool != "iron_pickaxe" or CHEAP_PICKAXE not in tools]


def whereabouts(step: StepContext) -> str:
    """Where the player is, and in or on what."""
    position = step.player.position()
    feet = block_of(position)
    fluid, below = fluid_at(step, feet), step.player.block(feet._replace(y=feet.y - 1)).id
    return f"the player is at {position}, " + (f"in {fluid}" if fluid else f"on {below}")


def fluid_at(step: StepContext, feet: Point) -> str | None:
    """What a player at this place stands or swims in. A swimmer's feet bob above the water's block."""
    blocks = (step.player.block(feet._replace(y=feet.y - down)).id for down in (0, 1))
    return next((block for block in blocks if block.endswith(FLUIDS)), None)


def _is_at_unloaded_chunk(step: StepContext) -> bool:
    """Whether the way may go on once a slow server has sent the next chunk."""
    x, y, z = block_of(step.player.position())
    corners = (Point(x + east, y, z + south) for east in (-3, 3) for south in (-3, 3))
    return any(is_unloaded(step.player, step.player.block(corner)) for corner in corners)


def _limits(*, dig: bool, build: bool, blocks: int) -> str:
    limits = ["The player keeps out of lava, does not dive, and falls at most 3 blocks."]
    if dig:
        limits.append("It digs nothing that touches water or lava, holds up sand or takes over 15 s.")
    if build and not blocks:
        limits.append("It has nothing to build with, such as dirt or cobblestone.")
    if not dig and not build:
        limits.append("It was not asked to dig or build.")
    return " ".join(limits)


def _stands_at(step: StepContext, feet: Point) -> bool:
    """Whether the player is in the middle of this block, from where the route's goal was judged."""
    x, y, z = step.player.position()
    return math.hypot(x - feet.x - 0.5, z - feet.z - 0.5) < 0.5 and abs(y - feet.y) < 1.5


def _follow(step: StepContext, route: Route, until: Callable[[], object]) -> None:
    places = [route.start]
    for move in route.moves:
        if move.digs or move.builds:
            _walk(step, places, until)
            _prepare(step, places[-1], move, until)
            places = []
        places.append(move.feet)
    _walk(step, places, until)


def _walk(step: StepContext, places: Sequence[Point], until: Callable[[], object]) -> None:
    def end_if_met() -> None:
        if until():
            raise _Ended

    step.do.start_following(places)
    if not has_arrived(step, len(places), end_if_met):
        raise _Outdated(f"Something keeps the player from walking to {places[-1]}.")


def _prepare(step: StepContext, feet: Point, move: Move, until: Callable[[], object]) -> None:
    """Dig and place what the move needs."""
    _dig_all(step, move.digs, until)
    if move.builds:
        _build(step, feet._replace(y=feet.y - 1), move.feet._replace(y=move.feet.y - 1))


def dig_as_planned(step: StepContext, digs: Sequence[Dig]) -> None:
    """Dig these blocks from where the player stands, for as long as the plan holds."""
    with suppress(_Outdated):
        _dig_all(step, digs, lambda: False)


def _dig_all(step: StepContext, digs: Sequence[Dig], until: Callable[[], object]) -> None:
    changes = []
    for dig in digs:
        if until():
            raise _Ended
        if not is_replaceable(step.player.block(dig.place)):
            changes.append((dig, _dig(step, dig)))
    # One wait for the server serves all the blocks. One that is back may be refused, or only late.
    step.session.settle(step.timeout)
    for dig, change in changes:
        if step.player.block(change.place).id == change.before.id:
            _require_tool(step, dig)  # A dig that began before the news of a broken tool was too short.
            change.check_outcome()


def _require_tool(step: StepContext, dig: Dig) -> None:
    if dig.tool and dig.tool not in carried(step.player):
        raise _Outdated(f"The player no longer has its {dig.tool}.")


def _dig(step: StepContext, dig: Dig) -> BlockChange:
    # A fluid may have flowed here since the route was planned, and a tool may have worn out.
    for beside in (moved(dig.place, by) for by in FACES.values()):
        if (fluid := step.player.block(beside).id).endswith(FLUIDS):
            raise _Outdated(f"Digging at {dig.place} would let in {fluid}.")
    _require_tool(step, dig)
    if dig.tool:
        try:
            hold_item(step, dig.tool)
        except StepFailed:
            _require_tool(step, dig)  # The news that the last dig broke the tool may have come just now.
            raise
    return dig_unconfirmed(step, dig.place)


def _build(step: StepContext, support: Point, place: Point) -> None:
    items = carried(step.player)
    block = next((block for block in RUBBLE if block in items), None)
    if block is None:
        raise _Outdated("The player has run out of blocks to build with.")
    if not place_footing(step, block, support, place):
        raise _Outdated(f"Something keeps the player from placing a block at {place}.")
